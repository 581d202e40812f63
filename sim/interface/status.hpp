#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace redoubt {

/// How a check of a play came out. Within one tick, the first of these counts.
enum class Status : std::uint8_t {
    passed,
    desync,
    expectation,
    invariant,
    truncated,
    unreadable,
    unsupported,
    crash,
    timeout,
    out_of_memory,
    skipped,
};

constexpr std::array<std::string_view, 11> names_of(Status /*any*/) {
    return {"passed",      "desync", "expectation", "invariant",     "truncated", "unreadable",
            "unsupported", "crash",  "timeout",     "out_of_memory", "skipped"};
}

constexpr std::string_view to_string(Status status) {
    return names_of(status)[static_cast<std::size_t>(status)];
}

}  // namespace redoubt
