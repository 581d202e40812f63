#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/attach/description.hpp"
#include "sim/replay/playthrough.hpp"

// The ways in which `check` plays an attached game. Each runs in a worker, and so starts with a new process.
namespace redoubt::attach {

/// How far each play goes, and how often its state is compared.
inline constexpr Tick kTrialLength{3600};
inline constexpr Tick kSamplePeriod{60};

inline constexpr std::string_view kNondeterminismAdvice =
    "Look for a clock, a random number that does not come from the seed, an address, or the order of a hash "
    "table";

/// The first play, which every trial must match.
struct FirstPlay {
    struct StateSample {
        Tick tick{};
        Outcome outcome = Outcome::running;
        std::string hash{};
        GameState state{};

        static void fields(auto& self, auto&& field) {
            field("tick", self.tick);
            field("outcome", self.outcome);
            field("hash", self.hash);
            field("state", self.state);
        }
    };

    std::vector<StateSample> samples{};

    static FirstPlay of(const RunSpec& spec);

    static void fields(auto& self, auto&& field) { field("samples", self.samples); }
};

struct TrialSetup {
    const Ruleset& rules;
    const Description& description;
    const RunSpec& spec;  ///< With fixed commands.
    const BotType* bot;   ///< The one that gave those, if any did.
    const FirstPlay& first;
};

struct AdapterTrial {
    std::string_view code;      ///< Of the problem that it finds.
    std::string_view activity;  ///< Such as "saving and loading".
    Severity severity;
    bool (*applies)(const TrialSetup& setup);

    /// What is wrong, or nothing.
    std::string (*run)(const TrialSetup& setup);

    /// Whether the later trials would only find the same.
    bool hides_others = false;
};

/// The first only plays again.
std::span<const AdapterTrial> adapter_trials();

}  // namespace redoubt::attach
