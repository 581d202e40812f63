#pragma once

#include "core/gfx/rect.hpp"
#include "sim/interface/balance_model.hpp"
#include "sim/village/bots/bots.hpp"
#include "sim/village/bots/trial.hpp"
#include "sim/village/content/config_file.hpp"
#include "sim/village/content/numbers.hpp"

namespace redoubt::balance {

/// What `balance` can tell of our game.
class VillageBalance final : public BalanceModel {
public:
    StallCheck stall_check() const override {
        return [detector = StallDetector()](const Simulation& simulation) mutable {
            const World& world = world_of(simulation);
            if (!detector.has_stalled(world)) return Stall::none;
            // With no enemy about, only a wave that nobody calls can hold a game up.
            return world.enemies.size() == 0 ? Stall::waiting_for_player : Stall::stuck;
        };
    }

    std::optional<EndlessWaves> endless_waves(const GameDefinition& definition) const override {
        constexpr std::int64_t kMoreWaves = 50;
        constexpr std::int64_t kMoreRounds = 5;
        const Game& game = game_of(definition);
        if (!game.settings.endless) return std::nullopt;
        const std::int64_t first = game.settings.endless->from_wave;
        const std::int64_t listed = std::ssize(game.waves);
        return EndlessWaves{first, listed + std::max(kMoreWaves, kMoreRounds * (listed - first + 1))};
    }

    std::set<double> values_of(const GameDefinition& definition, const std::string& key) const override {
        Config config{game_of(definition)};
        Problems ignored;
        apply_setting(key + "=0", config, ignored);
        return config.replaced;
    }

    std::unique_ptr<BotRecorder> bot_recorder(const GameDefinition& definition) const override;
    LevelDetails examine(const GameDefinition& definition, int threads) const override;
    Solution solve(const SharedDefinition& game, std::uint64_t seed, Tick stop, int threads,
                   const SearchLimit& limit) const override;
};

/// Tries each kind of tower against each kind of enemy that the level sends. Each enemy that nothing answers
/// adds a finding.
std::vector<EnemyAnswers> find_answers(const Game& game, int threads, std::vector<Finding>& findings);

/// Finds towers that reach no road or are dominated, and upgrades that make things worse.
std::vector<Finding> judge_towers(const Game& game, std::span<const TowerTrial> trials,
                                  std::span<const EnemyAnswers> answers);

/// The side of a cell of a heat map. On a large map it is several tiles, to keep a report small.
inline int cell_tiles(const Map& map) {
    constexpr int kMostCells = 128;
    return static_cast<int>(ceil_div(std::max(map.width, map.height), kMostCells));
}

/// Turns an amount for each tile into one for each cell. `combine` joins two amounts into one.
HeatCells heat_cells(const Map& map, std::span<const std::int64_t> by_tile, auto combine) {
    const int side = cell_tiles(map);
    HeatCells cells;
    for (int top = 0; top < map.height; top += side) {
        for (int left = 0; left < map.width; left += side) {
            std::int64_t amount = 0;
            for_each_spot(Rect::at({left, top}, {side, side}).clipped({0, 0, map.width, map.height}),
                          [&](int x, int y) { amount = combine(amount, by_tile[map.index(x, y)]); });
            if (amount != 0) cells.push_back({left, top, amount});
        }
    }
    return cells;
}

}  // namespace redoubt::balance
