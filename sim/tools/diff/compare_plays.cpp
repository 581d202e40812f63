#include "sim/tools/diff/compare_plays.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/interface/wording.hpp"

namespace redoubt {
namespace {

/// Holds the commands of a play until they are compared.
struct NewCommands : PlayObserver {
    void after_command(const Playthrough& play, const GameCommand& command,
                       const std::optional<CommandRefusal>& refusal) override {
        commands.push_back({play.tick(), command.text, std::string(refusal ? refusal->reason : "")});
    }

    std::vector<GivenCommand> commands;
};

/// Order matters within a tick, so only what both lists begin and end with is common to them.
void note_unmatched(std::span<const GivenCommand> a, std::span<const GivenCommand> b,
                    PlayComparison& comparison) {
    while (!a.empty() && !b.empty() && a.front().text == b.front().text) {
        a = a.subspan(1);
        b = b.subspan(1);
    }
    while (!a.empty() && !b.empty() && a.back().text == b.back().text) {
        a = a.first(a.size() - 1);
        b = b.first(b.size() - 1);
    }
    comparison.differing_commands += std::ssize(a) + std::ssize(b);
    std::vector<UnmatchedCommand>& latest = comparison.commands;
    for (const GivenCommand& command : a) latest.push_back({"a", command});
    for (const GivenCommand& command : b) latest.push_back({"b", command});
    if (latest.size() > PlayComparison::kMostCommands)
        latest.erase(latest.begin(), latest.end() - PlayComparison::kMostCommands);
}

/// A saved game already holds the commands of its tick, and cannot say what they were.
Tick first_known_input(const Playthrough& play) {
    return play.header().start ? play.header().start_tick() + kOneTick : Tick{};
}

Diagnostic no_common_tick(Tick one, Tick other) {
    return {"nothing-to-compare",
            fmt::format("they have no tick in common: one ends at {}, and the other starts at {}",
                        describe_tick(std::min(one, other)), describe_tick(std::max(one, other)))};
}

}  // namespace

Result<PlayComparison> compare_plays(Playthrough& a, Playthrough& b) {
    const Tick first_input = std::max(first_known_input(a), first_known_input(b));
    const Tick from = std::max(a.tick(), b.tick());
    NewCommands in_a;
    NewCommands in_b;
    a.observe(in_a);
    b.observe(in_b);

    PlayComparison comparison{from, from, a.game().equals(b.game())};
    for (Tick& tick = comparison.to;; tick += kOneTick) {
        a.advance_to(tick);
        b.advance_to(tick);
        if (a.tick() != b.tick()) return no_common_tick(a.tick(), b.tick());
        if (tick >= first_input) note_unmatched(in_a.commands, in_b.commands, comparison);
        in_a.commands.clear();
        in_b.commands.clear();

        if (a.simulation().hash().sections != b.simulation().hash().sections) {
            comparison.divergence = {Status::desync, tick};
            comparison.state = StateDiff::between(a.simulation().state(), b.simulation().state());
            return comparison;
        }
        if (a.is_finished() != b.is_finished())
            comparison.divergence = {
                Status::truncated, tick + kOneTick,
                a.is_finished() ? "A has ended, and B goes on" : "B has ended, and A goes on"};
        if (a.is_finished() || b.is_finished()) return comparison;
    }
}

}  // namespace redoubt
