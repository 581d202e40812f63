#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "cli/fuzz/finding.hpp"
#include "cli/invocation.hpp"
#include "sim/analysis/fuzz.hpp"

namespace redoubt::cli {

/// Which games `fuzz` plays. It stops at whichever limit comes first.
struct Campaign {
    std::uint64_t first_seed = 0;
    std::int64_t runs = 0;
    std::optional<std::int64_t> time_ms{};
    std::string folder{};  ///< For the findings.
};

/// What the games of a campaign add up to.
struct Harvest {
    std::int64_t runs = 0;
    std::int64_t ticks = 0;
    std::int64_t commands = 0;
    std::int64_t refused = 0;
    std::map<std::string, FuzzFinding> findings{};  ///< By cause.

    void add(std::int64_t run, Symptom symptom, Tick start);
};

/// Plays the games. Each new cause is saved in the campaign's folder as soon as it is found, and then shrunk.
Result<Harvest> play_games(Invocation& call, Pool& pool, const Fuzzer& fuzzer, const Campaign& campaign);

/// Writes the totals of a result, and its `findings`.
void write_harvest(json::Writer& out, const Arguments& arguments, const Harvest& harvest,
                   std::uint64_t first_seed);

}  // namespace redoubt::cli
