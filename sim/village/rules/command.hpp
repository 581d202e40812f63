#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/village/rules/units.hpp"

namespace redoubt {

enum class Verb : std::uint8_t {
    place,
    upgrade,
    move,
    flash,
    impact,
    god,
    infinite_mana,
    give_coins,
    give_hp,
    give_mana,
    teleport,
    kill_all,
    wave,
    spawn,
    upgrade_tower,
    sell,
    become,
    target,
    call_wave,
};

/// What an argument holds, which decides how it is written.
enum class ArgumentType : std::uint8_t {
    none,
    tower_kind,  ///< A TowerKindId of the game.
    enemy_kind,  ///< An EnemyKindId of the game.
    targeting,   ///< A Targeting.
    integer,
    count,   ///< An integer that may be left off, for 1.
    sign,    ///< -1, 0 or 1.
    on_off,  ///< 1 or 0.
    length,  ///< A Length's units.
    hp,      ///< An Hp's units.
};

inline constexpr std::size_t kMaxArguments = 3;

struct CommandSpec {
    std::string_view name;
    std::array<ArgumentType, kMaxArguments> arguments;
    std::string_view usage;
    std::string_view summary;
    bool cheat = false;
};

/// Every command, in the order of Verb. Parsing, printing, help and random play all work from this table.
inline constexpr auto kCommands = [] {
    using enum ArgumentType;
    constexpr bool kCheat = true;
    return std::to_array<CommandSpec>({
        {"place", {tower_kind, integer, integer}, "KIND X Y", "Build a tower on a tile"},
        {"upgrade", {tower_kind}, "KIND", "Raise a kind of tower by one level"},
        {"move", {sign, sign}, "DX DY", "Set the hero's direction; each is -1, 0 or 1"},
        {"flash", {}, "", "The hero's long, narrow attack"},
        {"impact", {}, "", "The hero's wide, slowing attack, for 100 mana"},
        {"god", {on_off}, "on|off", "Home takes no damage", kCheat},
        {"infinite_mana", {on_off}, "on|off", "Impact needs no mana", kCheat},
        {"give coins", {integer}, "N", "Add coins", kCheat},
        {"give hp", {hp}, "N", "Add home hp", kCheat},
        {"give mana", {hp}, "N", "Add mana, up to 100", kCheat},
        {"teleport", {length, length}, "X Y", "Move the hero to that position", kCheat},
        {"kill_all", {}, "", "Kill every enemy, dropping no coins", kCheat},
        {"wave", {integer}, "N", "Start the countdown of that wave", kCheat},
        {"spawn", {enemy_kind, integer, count}, "ENEMY POINT [COUNT]", "Add enemies along a route", kCheat},
        {"upgrade", {integer, integer}, "X Y", "Raise the tower on a tile by one level"},
        {"sell", {integer, integer}, "X Y", "Sell the tower on a tile"},
        {"become", {integer, integer, tower_kind}, "X Y KIND", "Turn the tower on a tile into another kind"},
        {"target",
         {integer, integer, targeting},
         "X Y MODE",
         "Set how the tower on a tile chooses its target"},
        {"call_wave", {}, "", "Start the next wave now"},
    });
}();
static_assert(kCommands.size() == static_cast<std::size_t>(Verb::call_wave) + 1);

/// The only way to change a world from outside. Any value of the arguments is safe to apply.
struct Command {
    Verb verb = Verb::flash;
    std::array<std::int64_t, kMaxArguments> arguments{};

    constexpr const CommandSpec& spec() const { return kCommands[static_cast<std::size_t>(verb)]; }
    constexpr bool is_purchase() const {
        return verb == Verb::place || verb == Verb::upgrade || verb == Verb::upgrade_tower ||
               verb == Verb::become;
    }
    /// Whether its first two arguments are the tile of a tower.
    constexpr bool is_for_one_tower() const { return verb >= Verb::upgrade_tower && verb <= Verb::target; }
    constexpr bool needs_hero() const {
        return verb == Verb::move || verb == Verb::flash || verb == Verb::impact ||
               verb == Verb::infinite_mana || verb == Verb::give_mana || verb == Verb::teleport;
    }
    bool operator==(const Command&) const = default;
};

namespace command {

constexpr Command place(TowerKindId kind, int x, int y) {
    return {Verb::place, {static_cast<std::int64_t>(kind), x, y}};
}
constexpr Command upgrade(TowerKindId kind) { return {Verb::upgrade, {static_cast<std::int64_t>(kind)}}; }
constexpr Command upgrade(int x, int y) { return {Verb::upgrade_tower, {x, y}}; }
constexpr Command sell(int x, int y) { return {Verb::sell, {x, y}}; }
constexpr Command become(int x, int y, TowerKindId kind) {
    return {Verb::become, {x, y, static_cast<std::int64_t>(kind)}};
}
constexpr Command target(int x, int y, Targeting mode) {
    return {Verb::target, {x, y, static_cast<std::int64_t>(mode)}};
}
constexpr Command call_wave() { return {Verb::call_wave}; }
constexpr Command move(int dx, int dy) { return {Verb::move, {dx, dy}}; }
constexpr Command flash() { return {Verb::flash}; }
constexpr Command impact() { return {Verb::impact}; }
constexpr Command god(bool on) { return {Verb::god, {on ? 1 : 0}}; }
constexpr Command infinite_mana(bool on) { return {Verb::infinite_mana, {on ? 1 : 0}}; }
constexpr Command give_coins(Coins amount) { return {Verb::give_coins, {amount.raw}}; }
constexpr Command give_hp(Hp amount) { return {Verb::give_hp, {amount.raw}}; }
constexpr Command give_mana(Hp amount) { return {Verb::give_mana, {amount.raw}}; }
constexpr Command teleport(Point to) { return {Verb::teleport, {to.x.raw, to.y.raw}}; }
constexpr Command kill_all() { return {Verb::kill_all}; }
constexpr Command wave(std::int64_t number) { return {Verb::wave, {number}}; }
constexpr Command spawn(EnemyKindId kind, std::int64_t point, std::int64_t count = 1) {
    return {Verb::spawn, {static_cast<std::int64_t>(kind), point, count}};
}

}  // namespace command
}  // namespace redoubt
