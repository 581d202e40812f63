#include <fmt/format.h>

#include "sim/api/parts.hpp"
#include "sim/village/rules/apply.hpp"
#include "sim/village/simulation/command_text.hpp"

namespace redoubt::api {
namespace {

/// A tower has its price on any tile, and an upgrade after the game's end too.
bool has_price(const redoubt::World& world, const redoubt::Command& command, Refusal refusal) {
    if (command.verb == Verb::place || refusal == Refusal::none || refusal == Refusal::too_few_coins)
        return true;
    if (command.verb != Verb::upgrade || world.game->settings.upgrades != UpgradeRule::kind) return false;
    const auto kind = static_cast<TowerKindId>(command.arguments[0]);
    return world.towers.level(kind) < world.game->kind(kind).max_level;
}

}  // namespace

Command Command::place(std::string_view tower_kind, int x, int y) {
    return {fmt::format("place {} {} {}", tower_kind, x, y)};
}
Command Command::upgrade(std::string_view tower_kind) { return {fmt::format("upgrade {}", tower_kind)}; }
Command Command::move(int dx, int dy) { return {fmt::format("move {} {}", dx, dy)}; }

Quote World::quote(const Command& command) const {
    const redoubt::World& world = parts_->world();
    const redoubt::Result<redoubt::Command> parsed = parse_command(*world.game, Words(command.text));
    if (!parsed) return {.code = parsed.error().code, .reason = parsed.error().message};
    const Refusal refusal = parts_->play.is_finished() ? Refusal::game_over : check(world, *parsed);
    const auto [code, reason] = kRefusals[static_cast<std::size_t>(refusal)];
    return {refusal == Refusal::none, has_price(world, *parsed, refusal) ? price(world, *parsed).raw : 0,
            std::string(code), std::string(reason)};
}

Quote World::apply(const Command& command) {
    Quote outcome = quote(command);
    const redoubt::Result<GameCommand> parsed = parts_->play.game().parse_command(Words(command.text));
    if (parsed && !is_finished()) {
        parts_->play.give(*parsed);
        parts_->take_events();
    }
    return outcome;
}

Result<> World::send(const Command& command) {
    const redoubt::Result<GameCommand> parsed = parts_->play.game().parse_command(Words(command.text));
    if (!parsed) return to_error(parsed.error());
    if (!parts_->play.is_finished()) parts_->queue.push_back(*parsed);
    return {};
}

}  // namespace redoubt::api
