#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/io/json_writer.hpp"
#include "sim/village/rules/world.hpp"

// What the charts of time and of memory both show along a play.
namespace redoubt::cli {

/// How many ticks one point of a chart must stand for. The range includes both ends.
Tick ticks_per_point(Tick first, Tick last);

/// How many there are of each kind of entity.
struct Population {
    /// Each is also the tag of the memory that holds them.
    static constexpr std::array<std::string_view, 4> kKinds{"enemies", "towers", "bullets", "drops"};

    /// Raises each count to the world's.
    void include(const World& world);

    std::array<std::size_t, kKinds.size()> counts{};
};

/// The ticks at which a play's first thousand waves begin.
class WaveStarts {
public:
    /// Looks at the next tick.
    void note(const World& world);

    /// Writes the member `wave_starts`.
    void write(json::Writer& out) const;

private:
    struct Start {
        std::int64_t wave;
        Tick tick;
    };

    std::vector<Start> starts_;
};

}  // namespace redoubt::cli
