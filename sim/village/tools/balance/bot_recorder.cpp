#include <algorithm>
#include <map>
#include <mutex>

#include "sim/village/tools/balance/model.hpp"

namespace redoubt::balance {
namespace {

static_assert(BalanceModel::kLookPeriod < kEventMemory, "no event may be forgotten between two looks");

/// Sums are kept exact, so that they do not depend on the order in which the games end.
__extension__ using Sum = __int128;

double hp_of_sum(Sum raw) { return static_cast<double>(raw) / static_cast<double>(kOneHp.raw); }

/// The timeline is that of the first so many games.
constexpr std::size_t kMostTimelineGames = 1000;

/// Slows can draw a game out far past its usual length.
constexpr std::int64_t kUsualSamples = 100;
constexpr std::size_t kMostSamples = 4 * kUsualSamples;

/// About how long a wave takes if nothing is killed or slowed.
Tick unopposed_length(const Game& game, const Wave& wave) {
    Tick spawned = wave.countdown;
    Tick over = spawned;
    for (std::size_t i = 0; i < wave.entries.size(); ++i) {
        const WaveEntry& entry = wave.entries[i];
        spawned += game.wait_before(wave, i);
        over = std::max(over, spawned + Tick{game.routes.find(entry.point)->length().raw /
                                             game.kind(entry.enemy).speed.raw});
    }
    return over;
}

/// Whole seconds, such that a game of this level has at most about kUsualSamples samples.
Tick sampling_period(const Game& game) {
    Tick length{};
    for (const Wave& wave : game.waves) length = std::min(kMaxTick, length + unopposed_length(game, wave));
    return kSecond * ceil_div(std::max(length, kOneTick).raw, kUsualSamples * kSecond.raw);
}

/// Home and the purse in one game, at each multiple of the sampling period.
struct Samples {
    std::vector<std::pair<Hp, Coins>> taken{};
    Hp final_home_hp{};
};

/// What has been seen of one game so far.
struct GameLog {
    Tick seen_until = -kOneTick;
    std::vector<Event> events{};  ///< Only the deaths, the leaks and the purchases.
    Samples samples{};

    void look(const World& world, Tick period) {
        for (const Event& event : world.history.recent()) {
            const bool matters = event.type == EventType::died || event.type == EventType::leaked ||
                                 event.type == EventType::built || event.type == EventType::upgraded;
            if (matters && event.tick > seen_until) events.push_back(event);
        }
        seen_until = world.tick();
        samples.final_home_hp = world.globals.home_hp;
        if (world.tick() >= period * std::ssize(samples.taken) && samples.taken.size() < kMostSamples)
            samples.taken.emplace_back(world.globals.home_hp, world.globals.coins);
    }

    /// Every enemy that has spawned, in the order in which they did, which is that of the level's lists.
    std::vector<Id> enemies(const World& world) const {
        std::vector<Id> ids;
        for (const Event& event : events) {
            if (event.is_about_enemy()) ids.push_back(event.subject);
        }
        world.for_each_enemy([&](const Enemy& enemy) { ids.push_back(enemy.id); });
        std::ranges::sort(ids);
        return ids;
    }
};

class VillageBotRecorder final : public BalanceModel::BotRecorder {
public:
    explicit VillageBotRecorder(const Game& game) : game_(game), period_(sampling_period(game)) {
        for (std::size_t wave = 0; wave < game.waves.size(); ++wave) {
            for (const WaveEntry& entry : game.waves[wave].entries) origins_.push_back({wave, entry.point});
        }
    }

    BalanceModel::GameRecorder record_game(std::size_t number) override {
        return [this, number, log = GameLog()](const Simulation& simulation, bool is_last_look) mutable {
            log.look(world_of(simulation), period_);
            if (is_last_look) add_game(number, world_of(simulation), log);
        };
    }

    BotDetails details() override {
        const auto runs = static_cast<double>(waves_.front().totals.reached);
        BotDetails details{.home_hp = hp_of_sum(home_hp_) / runs, .timeline = timeline()};
        for (auto [totals, home_hp_lost] : waves_) {
            totals.wave = std::ssize(details.waves) + 1;
            totals.home_hp_lost = hp_of_sum(home_hp_lost);
            details.leaks += static_cast<double>(totals.leaks);
            if (totals.reached > 0) details.waves.push_back(totals);
        }
        details.leaks /= runs;
        for (const auto& [kind, leaks] : leaks_by_enemy_)
            details.leaks_by_enemy.emplace_back(game_.kind(kind).name, leaks);
        for (std::size_t kind = 0; kind < towers_.size(); ++kind) {
            const auto [built, coins, damage] = towers_[kind];
            details.towers.push_back(
                {game_.towers[kind].name, built, static_cast<double>(coins), hp_of_sum(damage)});
        }
        std::vector<std::int64_t> leaks_by_tile(game_.map.tiles.size());
        for (const auto& [point, leaks] : leaks_by_point_) {
            details.leaks_by_point.emplace_back(std::to_string(point), leaks);
            leaks_by_tile[game_.routes.find(point)->tile] = leaks;
        }
        carry_home(game_, leaks_by_tile);
        details.heat = {heat_cells(game_.map, kills_by_tile_, std::plus()),
                        heat_cells(game_.map, leaks_by_tile, std::ranges::max),
                        heat_cells(game_.map, towers_by_tile_, std::plus())};
        return details;
    }

private:
    struct Origin {
        std::size_t wave;
        std::int32_t point;
    };

    struct WaveSums {
        WaveTotals totals{};
        Sum home_hp_lost = 0;
    };

    struct TowerSums {
        std::int64_t built = 0;
        Sum coins = 0;
        Sum damage = 0;
    };

    void add_game(std::size_t number, const World& world, const GameLog& log) {
        const std::vector<Id> enemies = log.enemies(world);
        const std::scoped_lock lock(mutex_);
        home_hp_ += world.globals.home_hp.raw;
        for (WaveSums& wave : std::span(waves_).first(world.globals.wave)) ++wave.totals.reached;
        if (world.globals.outcome == Outcome::lost) ++waves_[world.globals.wave - 1].totals.losses;
        for (std::size_t kind = 0; kind < towers_.size(); ++kind)
            towers_[kind].damage += world.totals.towers[kind].damage.raw;
        if (number < kMostTimelineGames) samples_.push_back(log.samples);

        Hp home_hp = game_.settings.home_hp;
        std::vector<std::size_t> levels(towers_.size());
        for (const Event& event : log.events) {
            if (event.type == EventType::died) {
                ++kills_by_tile_[tile_of(event)];
            } else if (event.type == EventType::leaked) {
                add_leak(event, origins_[std::ranges::lower_bound(enemies, event.subject) - enemies.begin()],
                         home_hp);
            } else if (event.type == EventType::built) {
                ++towers_by_tile_[tile_of(event)];
                ++towers_[event.kind].built;
                towers_[event.kind].coins += game_.towers[event.kind].cost[levels[event.kind]].raw;
            } else {
                towers_[event.kind].coins += game_.towers[event.kind].upgrade_cost[levels[event.kind]++].raw;
            }
        }
    }

    /// A leak that fells home costs only what was left.
    void add_leak(const Event& leak, Origin origin, Hp& home_hp) {
        const Hp cost = std::min(home_hp, game_.enemies[leak.kind].damage);
        home_hp -= cost;
        waves_[origin.wave].home_hp_lost += cost.raw;
        ++waves_[origin.wave].totals.leaks;
        ++leaks_by_enemy_[static_cast<EnemyKindId>(leak.kind)];
        ++leaks_by_point_[origin.point];
    }

    TileIndex tile_of(const Event& event) const {
        return game_.map.index(floor_tiles(event.at.x), floor_tiles(event.at.y));
    }

    /// A point for each sample of the longest game, and one for after it.
    std::vector<TimelinePoint> timeline() const {
        std::vector<TimelinePoint> points;
        for (std::size_t i = 0; points.empty() || points.back().running > 0; ++i) {
            std::vector<double> home_hp;
            std::vector<double> coins;
            for (const auto& [taken, final_home_hp] : samples_) {
                home_hp.push_back(to_number(i < taken.size() ? taken[i].first : final_home_hp));
                if (i < taken.size()) coins.push_back(static_cast<double>(taken[i].second.raw));
            }
            points.push_back({period_.raw * std::ssize(points), std::ssize(coins), band_of(home_hp),
                              coins.empty() ? std::nullopt : std::optional(band_of(coins))});
        }
        return points;
    }

    const Game& game_;
    Tick period_;
    std::vector<Origin> origins_;  ///< Of each enemy of the level, in the order in which they spawn.

    std::mutex mutex_;  ///< Guards all that follows.
    Sum home_hp_ = 0;
    std::vector<WaveSums> waves_ = std::vector<WaveSums>(game_.waves.size());
    std::vector<TowerSums> towers_ = std::vector<TowerSums>(game_.towers.size());
    std::map<EnemyKindId, std::int64_t> leaks_by_enemy_;
    std::map<std::int32_t, std::int64_t> leaks_by_point_;
    std::vector<std::int64_t> kills_by_tile_ = std::vector<std::int64_t>(game_.map.tiles.size());
    std::vector<std::int64_t> towers_by_tile_ = kills_by_tile_;
    std::vector<Samples> samples_;
};

}  // namespace

std::unique_ptr<BalanceModel::BotRecorder> VillageBalance::bot_recorder(
    const GameDefinition& definition) const {
    return std::make_unique<VillageBotRecorder>(game_of(definition));
}

}  // namespace redoubt::balance
