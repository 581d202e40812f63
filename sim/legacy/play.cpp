#include "sim/legacy/play.hpp"

#include <algorithm>

#include "core/debug/zone.hpp"
#include "core/memory/tag.hpp"
#include "sim/legacy/format/lines.hpp"
#include "sim/legacy/language/command_text.hpp"

namespace redoubt::inline legacy {
namespace {

World tagged_first_world(const Header& header) {
    const memory::Tag tag("world");
    return header.first_world();
}

}  // namespace

Play::Play(Header header)
    : header_(std::move(header)),
      world_(tagged_first_world(header_)),
      ledger_(header_.start ? header_.start->ledger : Ledger{}),
      journal_(header_line(header_)) {}

void Play::keep_events() {
    if (world_.history.is_kept()) return;
    const bool is_at_start = header_.start && tick() == header_.start_tick();
    world_.history.keep(is_at_start ? std::span(header_.start->events) : std::span<const Event>());
    if (is_at_start) given_ = header_.start->commands;
}

Refusal Play::give(const Command& command) {
    const memory::Tag tag("commands");
    REDOUBT_ASSERT(!finished_);
    if (world_.globals.outcome != Outcome::running) return Refusal::game_over;
    REDOUBT_ZONE("commands");
    const std::string text = to_string(*header_.game, command);
    const std::string line = command_line(tick(), text);
    journal_ += line;
    ledger_.input = hash_input(ledger_.input, tick(), text);
    ++commands_given_;
    for (const Watch& watch : watchers_) watch.watcher->before_command(line);

    const Refusal refusal = apply(world_, command);
    if (refusal != Refusal::none) ++ledger_.refused;
    if (world_.history.is_kept()) {
        given_.erase(given_.begin(), given_.end() - std::ssize(recent_commands()));
        given_.push_back({tick(), text, std::string(refusal == Refusal::none ? "" : describe(refusal))});
    }
    for (const Watch& watch : watchers_) watch.watcher->after_command(*this, command, refusal);
    return refusal;
}

std::span<const Given> Play::recent_commands() const {
    return {std::ranges::upper_bound(given_, tick() - kEventMemory, {}, &Given::tick), given_.end()};
}

void Play::close_tick() {
    for (Watch& watch : watchers_) {
        if (watch.due <= tick()) watch.due = watch.watcher->on_tick(*this);
        REDOUBT_ASSERT(watch.due > tick());
    }
}

void Play::run_until(Tick target) {
    REDOUBT_ASSERT(!finished_);
    while (tick() < target && world_.can_step()) {
        close_tick();
        Tick next = target;
        for (const Watch& watch : watchers_) next = std::min(next, watch.due);
        while (tick() < next && world_.can_step()) step(world_);
    }
}

void Play::finish() {
    REDOUBT_ASSERT(!finished_);
    finished_ = true;
    for (const Watch& watch : watchers_) watch.watcher->on_tick(*this);
}

std::optional<Failure> Play::failure() const {
    std::optional<Failure> first;
    for (const Watch& watch : watchers_) {
        if (const std::optional<Failure>& found = watch.watcher->failure()) keep_first(first, *found);
    }
    return first;
}

std::vector<Failure> Play::failures() const {
    std::vector<Failure> all;
    for (const Watch& watch : watchers_) {
        if (const std::optional<Failure>& found = watch.watcher->failure()) all.push_back(*found);
        std::ranges::copy(watch.watcher->later_failures(), std::back_inserter(all));
    }
    return all;
}

Header Play::saved_game() const {
    const std::span<const Event> events = world_.history.recent();
    const std::span<const Given> commands = recent_commands();
    return header_.saved_at(
        {state_of(world_), {events.begin(), events.end()}, ledger_, {commands.begin(), commands.end()}});
}

}  // namespace redoubt::inline legacy
