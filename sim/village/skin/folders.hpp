#pragma once

#include <string>
#include <vector>

#include "core/io/result.hpp"

// Where a skin's files lie.
namespace redoubt {

/// The folder that a user means by a skin: the resources of a project or a game, or else that folder itself.
Result<std::string> find_skin_folder(const std::string& folder);

/// The resources in, beside or around a game's folder, then those that go with a config that it inherits. Any
/// other name, such as that of a built-in game or a replay, has none.
std::vector<std::string> find_resource_folders(const std::string& game);

}  // namespace redoubt
