#pragma once

#include "sim/interface/balance_model.hpp"
#include "sim/village/bots/stall.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"

namespace redoubt::balance {

/// What `balance` can tell of our game. Each method has a file of its own in this folder.
class VillageBalance final : public BalanceModel {
public:
    StallCheck stall_check() const override {
        return [watch = StallWatch()](const Simulation& game) mutable {
            return watch.has_stalled(world_of(game));
        };
    }

    std::unique_ptr<BotRecorder> bot_recorder(const GameDefinition& definition) const override;
    LevelDetails examine(const GameDefinition& definition, int threads) const override;

    /// Finds the waves that are a jump in difficulty.
    std::vector<Finding> judge_waves(const LevelDetails& level, const Contenders& bots) const override;

    /// Finds towers that reach no road or are dominated, and upgrades that make things worse.
    std::vector<Finding> judge_towers(const GameDefinition& definition,
                                      std::span<const TowerTrial> trials) const override;

    Solution solve(const SharedDefinition& game, std::uint64_t seed, Tick stop, int threads,
                   const SearchLimit& limit) const override;
};

/// An amount of hp as a number of them.
inline double hp_number(Hp hp) { return static_cast<double>(hp.raw) / static_cast<double>(kOneHp.raw); }

}  // namespace redoubt::balance
