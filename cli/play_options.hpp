#pragma once

#include "cli/subcommand.hpp"
#include "sim/interface/time.hpp"
#include "sim/tools/play/options.hpp"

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

inline constexpr Option kAt{"--at", "TIME",
                            "150 (ticks), 2.5s, 1:23, end (the default) or failure, as in failure-5s"};

inline constexpr Option kFrom{"--from", "TIME",
                              "The first tick, such as 2.5s, 1:23 or failure-5s (the start)"};
inline constexpr Option kTo{"--to", "TIME", "The last tick, likewise (the end)"};

inline OptionGroup game_options() {
    return {"Playing a game", {kScript, kBot, kSeed, kTicks, kLoad, kExpect}};
}
inline OptionGroup override_options() {
    return {"Overrides", {kGame, kMap, kLevel, kConfig, kSet, kRules, kAllow}};
}

/// The warnings that --allow names, each alone or between commas. Any other word is a usage error.
Result<AllowedCodes> parse_allowed(const Invocation& call);

/// Reads the overrides, and has the result name them.
Result<GameOptions> parse_game_options(Invocation& call);

/// Reads those, `game_options` and the play that a positional argument names, which --load can stand in for.
Result<PlayOptions> parse_play_options(Invocation& call, const Option& play = kPlay);

/// The words that give another process the same play, with its input and overrides.
std::vector<std::string> spell_play(const Arguments& arguments, const Option& play);

/// Reads a flag that takes one time, and one that may be repeated or list several with commas.
Result<std::optional<Moment>> parse_one_moment(const Invocation& call, const Option& option);
Result<std::vector<Moment>> parse_moments(const Invocation& call, const Option& option);

Result<std::uint64_t> parse_seed(std::string_view text);

}  // namespace redoubt::cli
