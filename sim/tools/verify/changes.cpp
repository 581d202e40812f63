#include "sim/tools/verify/changes.hpp"

#include <algorithm>
#include <iterator>

namespace redoubt {

namespace {

/// An end line may have been edited to say anything, which counts as a game that did not end.
Outcome outcome_named(std::string_view name) {
    for (const Outcome outcome : {Outcome::won, Outcome::lost}) {
        if (name == to_string(outcome)) return outcome;
    }
    return Outcome::running;
}

}  // namespace

void ChangeTracker::after_command(const Playthrough& play, const GameCommand& command,
                                  const std::optional<CommandRefusal>& refusal) {
    if (refusal)
        refused_.push_back(
            {play.commands_given() - 1, {play.tick(), command.text, std::string(refusal->reason)}});
}

// A recording does not say which commands were refused, so its own game is played to find out.
std::vector<ChangeTracker::Refused> ChangeTracker::newly_refused(const RunSpec& spec) const {
    if (refused_.empty() || spec.header.game->equals(*spec.recording->header.game)) return {};
    RunSpec recorded = spec_to_verify(*spec.recording);
    recorded.compares_hashes = false;
    Playthrough play(std::move(recorded));
    ChangeTracker before(play);
    play.play_to_end();

    std::vector<Refused> fresh;
    std::ranges::set_difference(refused_, before.refused_, std::back_inserter(fresh), {}, &Refused::index,
                                &Refused::index);
    std::erase_if(fresh, [&](const Refused& one) { return one.index >= play.commands_given(); });
    return fresh;
}

std::optional<PlayChanges> ChangeTracker::changes(const RunSpec& spec) const {
    constexpr std::size_t kMostListed = 10;
    if (spec.is_truncated()) return std::nullopt;
    const Ending& ending = *spec.recording->ending;
    const std::vector<Refused> fresh = newly_refused(spec);
    PlayChanges changes{{outcome_named(ending.outcome), ending.tick, ending.home_hp, ending.hash},
                        std::ssize(fresh)};
    for (const Refused& one : std::span(fresh).first(std::min(fresh.size(), kMostListed)))
        changes.newly_refused_commands.push_back(one.command);
    return changes;
}

std::vector<std::string> changed_since_recording(const RunSpec& spec) {
    const ReplayHeader& recorded = spec.recording->header;
    const std::vector<std::string_view> parts = recorded.game->changed_parts(*spec.header.game);
    std::vector<std::string> names(parts.begin(), parts.end());
    if (recorded.rules != spec.header.game->rules()) names.emplace_back("rules");
    return names;
}

}  // namespace redoubt
