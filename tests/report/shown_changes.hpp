#pragma once

#include <cmath>
#include <random>
#include <regex>
#include <string>

#include <gtest/gtest.h>

#include "tests/report/made_profile.hpp"

// The property that every change of a time which a report shows adds up.

namespace redoubt::report {

/// A profile in which one zone or all of them, the machine and the noise have each moved.
inline Made random_made(std::mt19937& random) {
    const auto factor = [&] { return std::exp2(static_cast<double>(random() % 2001) / 1000 - 1); };
    return {.zone = random() % 4 == 0 ? "" : kZones.at(random() % kZones.size()).name,
            .factor = factor(),
            .machine = factor(),
            .spread = factor() / 20};
}

/// Checks each before, after and change in a row or a sentence of `report`, and returns how many there are.
inline std::ptrdiff_t expect_changes_agree(const std::string& report) {
    static const std::regex row(
        R"(([\d.]+) (ns|us|ms|s)(?: to |[ |]+)([\d.]+) (ns|us|ms|s)[ |(]+([-+]?[\d.]+)%)");
    const auto ns = [](const std::string& digits, const std::string& unit) {
        return std::stod(digits) * (unit == "ns" ? 1 : unit == "us" ? 1e3 : unit == "ms" ? 1e6 : 1e9);
    };
    std::ptrdiff_t count = 0;
    for (std::sregex_iterator at(report.begin(), report.end(), row), end; at != end; ++at, ++count) {
        const double ratio = ns(at->str(3), at->str(4)) / ns(at->str(1), at->str(2));
        // Each time is rounded to three digits, and the percentage to one decimal.
        EXPECT_NEAR(ratio, 1 + std::stod(at->str(5)) / 100, ratio * 0.0101 + 0.0006) << at->str();
    }
    return count;
}

}  // namespace redoubt::report
