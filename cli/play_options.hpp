#pragma once

#include "cli/subcommand.hpp"

// The options with which the subcommands say what to play.
namespace redoubt::cli {

inline constexpr Option kPlay{"PLAY", "", "A replay, a saved game, a game folder or a built-in game's name"};

inline constexpr Option kScript{"--script", "FILE", "Play the commands and expectations of a script"};
inline constexpr Option kBot{"--bot", "NAME",
                             "Let a bot play: idle (the default), random, novice, greedy or expert"};
inline constexpr Option kSeed{"--seed", "N", "The seed of the coin drops and the bot (0)"};
inline constexpr Option kTicks{"--ticks", "TIME", "Stop there if the game has not ended"};
inline constexpr Option kLoad{"--load", "FILE", "Go on from a saved game"};

inline constexpr Option kExpect{"--expect", "CHECK", "Add an expectation, such as 'always home_hp >= 5'",
                                Option::Count::any};

inline constexpr Option kGame{"--game", "GAME", "Replace the whole game"};
inline constexpr Option kMap{"--map", "FILE", "Replace its map"};
inline constexpr Option kLevel{"--level", "FILE", "Replace its waves"};
inline constexpr Option kConfig{"--config", "FILE", "Replace its config"};
inline constexpr Option kSet{"--set", "KEY=VALUE", "Change one value, such as tower.archer.damage[3]=20",
                             Option::Count::any};
inline constexpr Option kRules{"--rules", "current", "Play under today's rules, whichever were recorded"};
inline constexpr Option kAllow{"--allow", "CODE",
                               "Play without the keys that have this warning, such as unknown-key",
                               Option::Count::any};

inline constexpr Option kAgainst{"--against", "EXE", "Compare with that build of redoubt"};

inline OptionGroup game_options() {
    return {"Playing a game", {kScript, kBot, kSeed, kTicks, kLoad, kExpect}};
}
inline OptionGroup override_options() {
    return {"Overrides", {kGame, kMap, kLevel, kConfig, kSet, kRules, kAllow}};
}

}  // namespace redoubt::cli
