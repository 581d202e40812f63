#pragma once

#include <functional>
#include <memory>
#include <set>

#include "sim/interface/balance_figures.hpp"
#include "sim/interface/game.hpp"

namespace redoubt {

/// The optional part of a Ruleset that lets `balance` tell more than who wins. No result of it may depend on
/// the number of threads.
class BalanceModel {
public:
    /// StallCheck and GameRecorder see a game at tick 0, this often after that, and at its end.
    static constexpr Tick kLookPeriod = kSecond;

    /// Why a game has stopped getting anywhere, if it has.
    enum class Stall : std::uint8_t { none, stuck, waiting_for_player };

    /// Follows one game.
    using StallCheck = std::function<Stall(const Simulation& simulation)>;

    /// Follows one game, which keeps its events.
    using GameRecorder = std::function<void(const Simulation& simulation, bool is_last_look)>;

    /// Adds up one bot's games, which are played in any order and on any threads.
    class BotRecorder {
    public:
        virtual ~BotRecorder() = default;

        /// `number` counts the games from 0, in the order of their seeds.
        virtual GameRecorder record_game(std::size_t number) = 0;

        /// To be called once, after the last game.
        virtual balance::BotDetails details() = 0;
    };

    /// Is told how many ticks a search has played, and says why it must stop, if it must.
    using SearchLimit = std::function<std::optional<balance::SearchEnd>(std::int64_t steps)>;

    virtual ~BalanceModel() = default;

    virtual StallCheck stall_check() const = 0;

    /// None unless the waves never run out. The last wave is the one to stop at if the user names none.
    virtual std::optional<balance::EndlessWaves> endless_waves(const GameDefinition& game) const = 0;

    /// The game must outlive the result.
    virtual std::unique_ptr<BotRecorder> bot_recorder(const GameDefinition& game) const = 0;

    virtual balance::LevelDetails examine(const GameDefinition& game, int threads) const = 0;

    /// What a key of `--set` is now. It has several values if, say, it differs between a tower's levels.
    virtual std::set<double> values_of(const GameDefinition& game, const std::string& key) const = 0;

    /// Seeks the best win on one seed, until one is flawless or the limit is reached. Plays end by `stop`.
    virtual balance::Solution solve(const SharedDefinition& game, std::uint64_t seed, Tick stop, int threads,
                                    const SearchLimit& limit) const = 0;
};

}  // namespace redoubt
