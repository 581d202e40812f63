#include <fmt/core.h>

#include "sim/api/parts.hpp"
#include "sim/replay/language/command_text.hpp"

namespace redoubt::api {
namespace {

bool has_price(const redoubt::World& world, const redoubt::Command& command) {
    if (command.verb != Verb::upgrade) return command.verb == Verb::place;
    return world.towers.level(static_cast<TowerKindId>(command.arguments[0])) + 1 < kTowerLevels;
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
    if (!parsed) return {.reason = parsed.error().message};
    const Refusal refusal = parts_->play.is_finished() ? Refusal::game_over : check(world, *parsed);
    return {refusal == Refusal::none, has_price(world, *parsed) ? price(world, *parsed).raw : 0,
            std::string(refusal == Refusal::none ? "" : describe(refusal))};
}

Result<> World::send(const Command& command) {
    const redoubt::Result<redoubt::Command> parsed =
        parse_command(*parts_->world().game, Words(command.text));
    if (!parsed) return to_error(parsed.error());
    if (!parts_->play.is_finished()) parts_->queue.push_back(*parsed);
    return {};
}

}  // namespace redoubt::api
