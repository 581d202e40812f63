#include "cli/legacy/changes.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "cli/legacy/watched_playback.hpp"
#include "core/io/json_lists.hpp"
#include "core/io/text.hpp"
#include "sim/legacy/language/command_text.hpp"

namespace redoubt::cli {

Changes::Outcomes usual_treatment(const Arguments& arguments, const RunSpec& spec) {
    if (!spec.recording) return Changes::Outcomes::ignore;
    const bool is_comparable = !spec.compares_hashes && !spec.is_truncated();
    return is_comparable && !arguments.has(kAllowChangedOutcome) ? Changes::Outcomes::require
                                                                 : Changes::Outcomes::report;
}

void Changes::after_command(const Play& play, const Command& /*command*/, Refusal refusal) {
    if (refusal != Refusal::none) refused_.push_back({play.commands_given() - 1, refusal});
}

Tick Changes::on_tick(const Play& play) {
    if (!play.is_finished() || outcomes_ != Outcomes::require) return kNever;
    if (spec_.is_truncated()) {
        // Unless its truncation is allowed, the play fails for that already.
        if (spec_.truncation != Truncation::fails)
            failure_ = {Status::truncated, play.tick(),
                        "the recording has no end line, so no outcome to compare"};
        return kNever;
    }
    const std::string& recorded = spec_.recording->ending->outcome;
    const std::string_view played = to_string(play.world().globals.outcome);
    if (played != recorded)
        failure_ = {Status::expectation, play.tick(),
                    fmt::format("the outcome was {} and is now {}", quote(recorded), quote(played))};
    return kNever;
}

/// A recording does not say which commands were refused, so its own game is played to find out.
std::vector<Changes::Refused> Changes::newly_refused() const {
    if (refused_.empty() || *spec_.header.game == *spec_.recording->header.game) return {};
    RunSpec recorded = plan_to_verify(*spec_.recording);
    recorded.compares_hashes = false;
    WatchedPlayback playback(recorded, WatchedPlayback::Pass::scouting);
    Changes before(recorded, Outcomes::ignore);
    playback.play().watch(before);
    playback.play_to_end();

    std::vector<Refused> fresh;
    std::ranges::set_difference(refused_, before.refused_, std::back_inserter(fresh), {}, &Refused::index,
                                &Refused::index);
    std::erase_if(fresh, [&](const Refused& one) { return one.index >= playback.play().commands_given(); });
    return fresh;
}

void Changes::write(json::Writer& out) const {
    constexpr std::size_t kMostListed = 10;
    if (outcomes_ == Outcomes::ignore) return;
    const Header& header = spec_.recording->header;
    std::vector<std::string_view> parts = changed_parts(*header.game, *spec_.header.game);
    if (header.rules != kRulesName) parts.emplace_back("rules");
    write_values(out.key("changed"), parts);
    if (spec_.is_truncated()) return;

    const Ending& recorded = *spec_.recording->ending;
    out.key("previous").object([&] {
        out.member("outcome", recorded.outcome);
        out.member("tick", recorded.tick.raw);
        out.member("home_hp", recorded.home_hp);
        out.member("hash", recorded.hash);
    });
    const std::vector<Refused> fresh = newly_refused();
    out.member("newly_refused", fresh.size());
    out.key("newly_refused_commands").array([&] {
        for (const auto& [index, refusal] : std::span(fresh).first(std::min(fresh.size(), kMostListed))) {
            const TimedCommand& timed = spec_.commands[index];
            const std::string_view reason = describe(refusal);
            out.object([&] {
                out.member("tick", timed.tick.raw);
                out.member("do", to_string(*spec_.header.game, timed.command));
                out.member("reason", reason);
            });
        }
    });
}

}  // namespace redoubt::cli
