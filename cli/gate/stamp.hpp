#pragma once

#include <optional>
#include <string>

#include "core/io/json_writer.hpp"

namespace redoubt::cli {

/// What places a measurement in a trend, and says with which others its times compare.
struct Stamp {
    std::optional<std::string> label;
    std::string date;  ///< In UTC, to the millisecond, so that dates sort as text.
    std::string cpu;
    long cores;
};

/// For this machine and this moment.
Stamp stamp_now(std::optional<std::string> label);

/// Writes the members `label`, `date` and `machine`.
void write_stamp(json::Writer& out, const Stamp& stamp);

}  // namespace redoubt::cli
