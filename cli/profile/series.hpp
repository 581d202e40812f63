#pragma once

#include <cstdint>
#include <vector>

#include "cli/measure/axis.hpp"
#include "core/debug/profile/frame.hpp"
#include "core/io/json_writer.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt::cli {

/// A whole play in as many points as a chart can show.
class Series {
public:
    /// The range includes both ends.
    Series(Tick first, Tick last);

    void add(const profile::Frame& tick);
    void add(const World& world);

    /// Writes the members `series` and `wave_starts`.
    void write(json::Writer& out, const profile::CallTree& tree) const;

private:
    struct Point {
        std::int64_t ticks = 0;
        std::vector<double> self_ns{};  ///< By node.
        double max_ns = 0;
        std::int64_t max_tick = 0;
        Population most{};
    };

    Point& point_of(Tick tick) { return points_[(tick - first_) / per_point_]; }
    void write_systems(json::Writer& out, const profile::CallTree& tree) const;

    Tick first_;
    Tick per_point_;
    std::vector<Point> points_;
    WaveStarts wave_starts_;
};

/// A time to a tenth of a nanosecond, or from a microsecond on to a whole one. None is below zero.
double rounded_ns(double time_ns);

}  // namespace redoubt::cli
