#include "sim/analysis/diff.hpp"

#include <algorithm>

#include "sim/legacy/language/command_text.hpp"

namespace redoubt {
namespace {

/// Holds the commands of a play, from some tick on, until they are compared.
struct Inbox : Watcher {
    Inbox(Tick first_tick, bool of_a) : first(first_tick), is_a(of_a) {}

    void after_command(const Play& play, const Command& command, Refusal refusal) override {
        if (play.tick() >= first)
            commands.push_back({play.tick(), to_string(*play.header().game, command), is_a, refusal});
    }
    Tick on_tick(const Play& /*play*/) override { return kNever; }

    Tick first;
    bool is_a;
    std::vector<LoneCommand> commands;
};

/// Order matters within a tick, so only what both lists begin and end with is common to them.
void note_lone_commands(std::span<const LoneCommand> a, std::span<const LoneCommand> b, PlayDiff& diff) {
    while (!a.empty() && !b.empty() && a.front().text == b.front().text) {
        a = a.subspan(1);
        b = b.subspan(1);
    }
    while (!a.empty() && !b.empty() && a.back().text == b.back().text) {
        a = a.first(a.size() - 1);
        b = b.first(b.size() - 1);
    }
    for (const std::span<const LoneCommand> lone : {a, b}) {
        diff.lone_count += std::ssize(lone);
        diff.lone_commands.insert(diff.lone_commands.end(), lone.begin(), lone.end());
    }
    while (diff.lone_commands.size() > PlayDiff::kMostCommands) diff.lone_commands.pop_front();
}

/// A saved game already holds the commands of its tick, and cannot say what they were.
Tick first_known_input(const Header& header) {
    return header.start ? header.start_tick() + kOneTick : Tick{};
}

}  // namespace

std::optional<PlayDiff> diff_plays(Playback& a, Playback& b, const Advance& advance) {
    const Tick first_input = std::max(first_known_input(a.spec().header), first_known_input(b.spec().header));
    Inbox in_a(first_input, true);
    Inbox in_b(first_input, false);
    a.play().watch(in_a);
    b.play().watch(in_b);

    const Tick from = std::max(a.play().tick(), b.play().tick());
    for (PlayDiff diff{from, from};; diff.to += kOneTick) {
        advance(a, diff.to);
        advance(b, diff.to);
        if (a.play().tick() != b.play().tick()) return std::nullopt;
        note_lone_commands(in_a.commands, in_b.commands, diff);
        in_a.commands.clear();
        in_b.commands.clear();
        diff.states_differ = hash_of(a.play().world()).sections != hash_of(b.play().world()).sections;
        if (diff.states_differ || a.play().is_finished() || b.play().is_finished()) return diff;
    }
}

}  // namespace redoubt
