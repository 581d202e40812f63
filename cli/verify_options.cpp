#include "cli/verify_options.hpp"

#include "cli/play_options.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

/// Otherwise the recorded hashes vouch for the outcome.
bool may_hide_outcome(const VerifyOptions& options) {
    return options.game.has_overrides() || options.allows_truncation;
}

}  // namespace

OptionGroup verify_options() {
    return {"Checks",
            {kExpect, kInvariants, kAllowTruncated, kAllowChangedOutcome, kUpdate, kFailOn, kBisect}};
}

Result<VerifyOptions> parse_verify_options(Invocation& call) {
    const Arguments& arguments = call.arguments();
    if (const std::optional<std::string> what = arguments.text(kFailOn); what && *what != kFailOn.value)
        return usage_error("--fail-on: expected 'outcome', not {}", quote(*what));
    if (arguments.has(kBisect) && arguments.has(kUpdate))
        return usage_error("--bisect needs files that stay as they are, and --update rewrites them");

    // The repro of a crash is truncated, and on a good commit that is all that is wrong with it.
    VerifyOptions options{.expectations = arguments.texts(kExpect),
                          .checks_invariants = arguments.has(kInvariants),
                          .allows_truncation = arguments.has(kAllowTruncated) || arguments.has(kBisect),
                          .allows_changed_outcome = arguments.has(kAllowChangedOutcome),
                          .requires_outcome = arguments.has(kFailOn),
                          .update = arguments.has(kUpdate)};
    REDOUBT_TRY_ASSIGN(options.game, parse_game_options(call));

    REDOUBT_TRY(arguments.refuse_if(!options.game.has_overrides(), {kAllowChangedOutcome, kAllow},
                                    "has no effect without an override"));
    REDOUBT_TRY(arguments.refuse_if(!options.update && !may_hide_outcome(options), {kFailOn},
                                    "has no effect without --update, an override or --allow-truncated"));
    REDOUBT_TRY(arguments.refuse_if(options.requires_outcome, {kAllowChangedOutcome},
                                    "has no effect with --fail-on outcome"));
    return options;
}

std::vector<std::string> verdict_words(const Arguments& arguments, const VerifyOptions& options) {
    std::vector<Option> flags = verify_options().options;
    std::erase_if(flags, [&](const Option& flag) {
        return flag.names == kUpdate.names || (flag.names == kFailOn.names && !may_hide_outcome(options));
    });
    std::vector<std::string> words;
    arguments.spell(flags, words);
    arguments.spell(override_options().options, words);
    return words;
}

}  // namespace redoubt::cli
