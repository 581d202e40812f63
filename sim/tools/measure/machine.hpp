#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/io/json_fields.hpp"

namespace redoubt::measure {

/// What decides whether the times of two results can be compared.
struct Machine {
    std::string cpu{};
    std::int64_t cores = 0;

    bool operator==(const Machine&) const = default;

    static void fields(auto& self, auto&& field) {
        field("cpu", self.cpu);
        field("cores", self.cores);
    }
};

/// What places a measurement in a trend.
struct Stamp {
    std::optional<std::string> label{};
    std::string date{};  ///< In UTC, to the millisecond, so that dates sort as text.
    std::optional<Machine> machine{};

    static void fields(auto& self, auto&& field) {
        field("label", self.label);
        field("date", self.date);
        field("machine", self.machine, json::kOneLine);
    }
};

/// For this machine and this moment.
Stamp stamp_now(std::optional<std::string> label);

/// Times a fixed workload, in a few milliseconds. It moves with the machine's speed and not with the code
/// that is measured, so it tells a slower machine from a slower build. Results have it as `yardstick_ns`.
double time_fixed_workload_ns();

}  // namespace redoubt::measure
