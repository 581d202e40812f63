#pragma once

#include "sim/replay/playthrough.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/diff/other_build.hpp"
#include "sim/tools/diff/result.hpp"
#include "sim/tools/play/options.hpp"

namespace redoubt {

/// The code of the error that `diff` gives if it is interrupted while another build runs.
inline constexpr std::string_view kDiffInterruptedCode = "interrupted";

struct DiffOptions {
    PlayOptions a{};

    /// B is A as this build plays it. If there is none, B is the play `b`, with the input and overrides of A.
    std::optional<OtherBuild> against{};
    std::string b{};

    /// Or B is A as another build of an attached game plays it. `a_name` and `b` then name the two builds.
    const Ruleset* against_rules = nullptr;
    std::string a_name{};

    std::vector<std::string> pictures{};  ///< The PNG files to write, which show both sides.
    PictureOptions picture{};
};

/// Plays both side by side, until their states differ or one ends, and leaves them there to be looked at.
Result<DiffResult> compare_plays(Playthrough& a, Playthrough& b);

/// The same play under the rules of another build of an attached game.
Result<RunSpec> under_rules(RunSpec spec, const Ruleset& rules);

/// Finds the first tick, entity and field in which two plays, or two builds, differ.
Result<DiffResult> diff(const DiffOptions& options, ToolContext& context);

}  // namespace redoubt
