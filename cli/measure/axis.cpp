#include "cli/measure/axis.hpp"

#include <algorithm>

#include "core/math/integer.hpp"

namespace redoubt::cli {
namespace {

constexpr std::int64_t kMostPoints = 1024;
constexpr std::size_t kMostWaves = 1000;

}  // namespace

Tick ticks_per_point(Tick first, Tick last) { return {ceil_div((last - first).raw + 1, kMostPoints)}; }

void Population::include(const World& world) {
    const std::array now{world.enemies.size(), world.towers.all().size(), world.bullets.size(),
                         world.drops.size()};
    std::ranges::transform(counts, now, counts.begin(), std::ranges::max);
}

void WaveStarts::note(const World& world) {
    const bool is_new = starts_.empty() || starts_.back().wave != world.globals.wave;
    if (is_new && starts_.size() < kMostWaves) starts_.push_back({world.globals.wave, world.tick()});
}

void WaveStarts::write(json::Writer& out) const {
    out.key("wave_starts").array([&] {
        for (const Start& start : starts_) {
            out.object([&] {
                out.member("wave", start.wave);
                out.member("tick", start.tick.raw);
            });
        }
    });
}

}  // namespace redoubt::cli
