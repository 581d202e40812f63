#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/tools/files/command_files.hpp"

namespace redoubt {

/// The files that `paths` name, and the .json files anywhere under the folders among them. All are noted as
/// inputs. One of `outputs` that an earlier `report` left in such a folder is passed over.
Result<std::vector<std::string>> find_results(std::span<const std::string> paths,
                                              std::span<const std::string> outputs, CommandFiles& files);

}  // namespace redoubt
