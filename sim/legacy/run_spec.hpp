#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/legacy/format/recording.hpp"
#include "sim/village/bots/bot.hpp"

namespace redoubt::inline legacy {

/// What it means for a play that its recording has no end line.
enum class Truncation : std::uint8_t {
    fails,
    is_the_end,  ///< Where it stops is its end, for expectations too.
    is_ignored,  ///< It is only looked at, and nothing past the cut is judged.
};

/// A play from start to end, ready to be played any number of times.
struct RunSpec {
    Header header{};
    std::vector<TimedCommand> commands{};  ///< By tick, and none before the start.
    Bot bot{};                             ///< Within a tick it acts after the commands.
    Tick stop = kMaxTick;                  ///< Where it ends if the game has not.

    std::shared_ptr<const Recording> recording{};  ///< What it was read from, if anything.
    bool compares_hashes = false;                  ///< With that recording.
    Truncation truncation = Truncation::fails;
    bool checks_invariants = false;

    bool is_truncated() const { return recording && !recording->ending; }
};

/// The spec that verifies a recording. A truncated one plays on for one more checkpoint interval, to reach a
/// crash that cut it short.
RunSpec plan_to_verify(Recording recording);

/// Frees a recording's spec from its hashes, for a game or rules that have changed. A recording that reached
/// the game's end may now take longer to, and plays on until it does.
void forget_hashes(RunSpec& spec);

/// Which of "map", "waves" and "config" differ in a way that can change a play. Looks alone do not count.
std::vector<std::string_view> changed_parts(const Game& from, const Game& to);

/// Moves a spec's commands, expectations and start over to another game, in which kinds go by their names.
/// The spec keeps its hashes unless a part that play depends on has changed.
Result<> change_game(RunSpec& spec, std::shared_ptr<const Game> game);

}  // namespace redoubt::inline legacy
