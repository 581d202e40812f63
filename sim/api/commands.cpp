#include <algorithm>

#include <fmt/format.h>

#include "sim/api/parts.hpp"
#include "sim/village/simulation/command_text.hpp"

namespace redoubt::api {
namespace {

/// What there is to buy has its price whatever else is wrong: a tower on any tile, and all after the game's
/// end.
bool has_price(const redoubt::World& world, const redoubt::Command& command) {
    const redoubt::Game& game = *world.game;
    const auto [first, second, third] = command.arguments;
    const bool is_by_tower = game.settings.upgrades == UpgradeRule::tower;
    if (command.verb == Verb::upgrade) {
        const auto kind = static_cast<TowerKindId>(first);
        return !is_by_tower && world.towers.level(kind) < game.kind(kind).max_level;
    }
    const redoubt::Tower* tower = command.is_for_one_tower() ? world.towers.find(first, second) : nullptr;
    if (tower == nullptr) return command.verb == Verb::place;
    if (command.verb == Verb::upgrade_tower)
        return is_by_tower && tower->level < game.kind(tower->kind).max_level;
    return command.verb == Verb::become && game.price_to_become(tower->kind, static_cast<TowerKindId>(third));
}

/// The centre of the tile that a command names, if it names one.
Point named_tile(const redoubt::Command& command) {
    if (command.verb != Verb::place && !command.is_for_one_tower()) return {};
    const std::size_t x = command.verb == Verb::place ? 1 : 0;
    return {static_cast<double>(command.arguments[x]) + 0.5,
            static_cast<double>(command.arguments[x + 1]) + 0.5};
}

}  // namespace

Command Command::place(std::string_view tower_kind, int x, int y) {
    return {fmt::format("place {} {} {}", tower_kind, x, y)};
}
Command Command::upgrade(std::string_view tower_kind) { return {fmt::format("upgrade {}", tower_kind)}; }
Command Command::upgrade_tower(int x, int y) { return {fmt::format("upgrade {} {}", x, y)}; }
Command Command::sell(int x, int y) { return {fmt::format("sell {} {}", x, y)}; }
Command Command::become(int x, int y, std::string_view tower_kind) {
    return {fmt::format("become {} {} {}", x, y, tower_kind)};
}
Command Command::target(int x, int y, std::string_view mode) {
    return {fmt::format("target {} {} {}", x, y, mode)};
}
Command Command::move(int dx, int dy) { return {fmt::format("move {} {}", dx, dy)}; }

Refusal World::Parts::refusal_of(const redoubt::Command& command) const {
    return play.is_finished() ? Refusal::game_over : check(world(), command);
}

void World::Parts::give(const GameCommand& command) {
    if (play.is_finished()) return;
    const redoubt::Point hero_was = world().hero.at;
    play.give(command);
    if (world().hero.at != hero_was) motion.put_hero(world().hero.at);
    take_events();
}

void World::Parts::give_queued() {
    for (const auto& [parsed, text] : queue) {
        const redoubt::Command command = to_command(parsed);
        const Refusal refusal = refusal_of(command);
        give(parsed);
        if (refusal == Refusal::none) continue;
        const auto [code, reason] = kRefusals[static_cast<std::size_t>(refusal)];
        pending_events.push_back({.type = Event::Type::refused,
                                  .tick = play.tick().raw,
                                  .at = named_tile(command),
                                  .command = *refused_texts.insert(text).first,
                                  .code = code,
                                  .reason = reason});
    }
    queue.clear();
}

Quote World::quote(const Command& command) const {
    const redoubt::World& world = parts_->world();
    const redoubt::Result<redoubt::Command> parsed = parse_command(*world.game, Words(command.text));
    if (!parsed) return {.code = parsed.error().code, .reason = parsed.error().message};
    const Refusal refusal = parts_->refusal_of(*parsed);
    const bool is_accepted = refusal == Refusal::none;
    const auto [code, reason] = kRefusals[static_cast<std::size_t>(refusal)];
    const std::int64_t cost = is_accepted || has_price(world, *parsed) ? price(world, *parsed).raw : 0;
    return {is_accepted, std::max<std::int64_t>(cost, 0), std::string(code), std::string(reason),
            std::max<std::int64_t>(-cost, 0)};
}

Quote World::apply(const Command& command) {
    Quote outcome = quote(command);
    const redoubt::Result<GameCommand> parsed = parts_->play.game().parse_command(Words(command.text));
    if (parsed) parts_->give(*parsed);
    return outcome;
}

Result<> World::send(const Command& command) {
    const redoubt::Result<GameCommand> parsed = parts_->play.game().parse_command(Words(command.text));
    if (!parsed) return to_error(parsed.error());
    parts_->queue.push_back({*parsed, command.text});
    return {};
}

}  // namespace redoubt::api
