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

/// Finds what is wrong with skins. Sounds are the same for any game and slow to decode, so those that several
/// levels share are read once.
class SkinChecker {
public:
    explicit SkinChecker(Invocation& call) : call_(call) {}

    /// The warnings of the skin that some folders make up. `game` may be null.
    std::vector<Diagnostic> check(const std::vector<std::string>& folders, const Game* game);

private:
    Invocation& call_;
    std::set<std::vector<std::string>> heard_;
    bool can_decode_ = true;
};

}  // namespace redoubt::cli
