#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "cli/invocation.hpp"
#include "cli/shrink/shrinker.hpp"
#include "sim/analysis/fuzz.hpp"

namespace redoubt::cli {

/// Which games `fuzz` plays. It stops at whichever limit comes first.
struct Campaign {
    std::uint64_t first_seed = 0;
    std::int64_t runs = 0;
    std::optional<std::int64_t> time_ms{};
};

/// The failures of one cause.
struct FuzzFinding {
    std::int64_t first_run;
    Symptom symptom;
    std::int64_t count = 0;
    std::optional<Failing> shrunk{};
    std::string file{};
    bool is_new = true;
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

Result<Harvest> play_games(const Arguments& arguments, Pool& pool, const Fuzzer& fuzzer,
                           const Campaign& campaign);

/// Shrinks the first game of a finding, and saves it in `folder` unless an earlier campaign has.
Result<> shrink_and_save(Invocation& call, Pool& pool, const std::string& folder, Repro repro,
                         FuzzFinding& finding);

/// Writes the totals of a result, and its `findings`.
void write_harvest(json::Writer& out, const Arguments& arguments, const Harvest& harvest,
                   std::uint64_t first_seed);

}  // namespace redoubt::cli
