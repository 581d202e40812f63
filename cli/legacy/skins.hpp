#pragma once

#include <set>

#include "cli/invocation.hpp"
#include "cli/picture_options.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/skin/files.hpp"

namespace redoubt::cli {

/// The files of --skin, then those in the resources of --game or else of the play. Those that may be read are
/// noted as inputs.
Result<SkinFiles> open_skin(Invocation& call, const std::optional<std::string>& play);

/// Logs the warnings that `files` has gathered.
void mention_warnings(const SkinFiles& files);

}  // namespace redoubt::cli
