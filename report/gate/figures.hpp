#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/result.hpp"

// A measurement as plain figures. The gate and the trend know no more of a result than this.
namespace redoubt::report {

/// Times are noisy and belong to one machine. The others are exact.
enum class Unit : std::uint8_t { ns, bytes, count };

/// The kind of a figure that stands for the whole of its subject.
inline constexpr std::string_view kTotal = "total";

/// One number, of which less is better.
struct Figure {
    std::string_view kind;  ///< `kTotal`, "zone", "counter", "tag" or "contender".
    std::string name;
    Unit unit;
    double value;
    double spread = 0;  ///< How far the runs of a time are apart, as a fraction of it.
    double grain = 0;   ///< A difference that is no larger than this is not judged.
    double stall = 1;   ///< The factor by which noise that struck every run may have stretched a time.

    bool is_time() const { return unit == Unit::ns; }
    bool is_same_as(const Figure& other) const {
        return kind == other.kind && unit == other.unit && name == other.name;
    }
};

/// The figures of one subject, such as a play.
struct Reading {
    std::string key;  ///< Equal for readings of the same work.
    std::string name;
    double yardstick_ns = 0;  ///< The time of a fixed workload meanwhile, or 0 if there was none.
    std::vector<Figure> figures{};
    /// Others' times for the same work. They show the machine's speed, and are not judged.
    std::vector<Figure> peers{};

    /// Its own figure of that kind, unit and name, or null.
    const Figure* find(const Figure& like) const;
};

/// Whether it is the result of a command that has figures.
bool is_measurement(Node result);

/// An error if a figure of such a result is missing or no number, and so would be taken for 0.
Result<> check_figures(const StoredResult& result);

/// "not drawn", or "drawn at 1280x720, encoded as mp4".
std::string describe_drawing(Node result, Node play);

/// The subjects of such a result, in its order, each of them once.
std::vector<Reading> readings_of(Node result);

/// "ns", "bytes" or "count".
std::string_view name_of(Unit unit);

/// Writes the member `machine`, with only what decides whether a result's times compare with another's.
void write_machine(json::Writer& out, Node result);

/// Writes the members `kind`, `name` and `unit`.
void write_figure_name(json::Writer& out, const Figure& figure);

}  // namespace redoubt::report
