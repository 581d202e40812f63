#include "sim/tools/state/state.hpp"

#include "sim/tools/play/moments.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt {
namespace {

/// Takes the fields out of a state that the summary of a play has already.
void drop_repeated_fields(GameState& state, const PlaySummary& summary) {
    const auto drop = [&]<class Name>(const Name& name, const auto&...) {
        if constexpr (!std::same_as<Name, json::Inline>)
            std::erase_if(state.fields, [&](const StateField& field) { return field.path == name; });
    };
    PlaySummary::fields(summary, drop);
    if (summary.score) Score::fields(*summary.score, drop);
}

}  // namespace

Result<StateResult> take_state(const StateOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(RunSpec spec, open_play(options.play, context));
    if (options.save && !spec.header.game->can_save()) return missing_part(context.rules, kSavingPart);
    if (options.save) REDOUBT_TRY(spec.header.game->check_recordable());
    REDOUBT_TRY_ASSIGN(const Tick tick, find_moment(spec, options.at, "--at"));

    Playthrough play(std::move(spec));
    CommandLog log;
    play.observe(log);
    std::vector<HashLine> hashes;
    if (options.hashes && options.save) play.keep_events();
    for (Tick next = play.tick(); options.hashes && next <= tick && !play.is_finished(); next += kOneTick) {
        play.advance_to(next);
        hashes.push_back({next, to_hex(play.hash())});
    }
    options.save ? play.advance_with_events(tick) : play.advance_to(tick);
    REDOUBT_TRY(check_reached(play, tick, "--at"));
    // It took the whole play to find a failure, and that judged every expectation.
    if (!play.is_finished() && options.at.value_or(Moment{}).anchor != Moment::Anchor::failure)
        REDOUBT_TRY(check_due(options.play.expectations, play.game(), tick, "the state is shown"));

    const std::optional<CrashScope> scope = play.crash_scope();
    if (options.save) REDOUBT_TRY(context.files.write(*options.save, header_line(play.saved_game())));
    warn_of_failure(play);
    StateResult result{result_of(play), std::move(hashes)};
    if (options.hashes) return result;
    if (context.rules.attached_name()) {
        const auto write = [&](json::Writer& out) { play.simulation().write_snapshot(out); };
        REDOUBT_TRY_ASSIGN(result.own_state,
                           json::from_text<std::map<std::string, Value>>(json::written(write)));
        return result;
    }
    result.state = play.simulation().state();
    drop_repeated_fields(result.state, result.play.summary);
    return result;
}

}  // namespace redoubt
