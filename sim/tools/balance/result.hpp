#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/interface/balance_figures.hpp"

namespace redoubt {
namespace balance {

enum class Difficulty : std::uint8_t { trivial, easy, medium, hard, brutal, unbeaten };

constexpr std::array<std::string_view, 6> names_of(Difficulty /*any*/) {
    return {"trivial", "easy", "medium", "hard", "brutal", "unbeaten"};
}

/// The share of games that were won, and the range that holds the true one 19 times in 20.
struct WinRate {
    double value = 0;
    double low = 0;
    double high = 1;

    static void fields(auto& self, auto&& field) {
        field("win_rate", self.value);
        field("win_rate_low", self.low);
        field("win_rate_high", self.high);
    }
};

/// How far a bot gets on an endless level.
struct Endurance {
    double wave = 0;  ///< The mean of the waves that its games reach.
    Band wave_band{};
    std::int64_t survived = 0;  ///< The games that were stopped with home still standing.

    static void fields(auto& self, auto&& field) {
        field("wave", self.wave);
        field("wave_band", self.wave_band);
        field("survived", self.survived);
    }
};

struct BotResult {
    std::string name;
    std::string summary{};
    std::int64_t runs = 0;
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t stalled = 0;  ///< The games that did not end.
    std::int64_t waiting = 0;  ///< Those in which a bot that does not try to win left a wave uncalled.
    WinRate win_rate{};
    double ticks = 0;  ///< The mean length of a game.
    std::optional<Endurance> endurance{};
    std::optional<BotDetails> details{};

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("summary", self.summary, json::kIfAny);
        field("runs", self.runs);
        field("wins", self.wins);
        field("losses", self.losses);
        field("stalled", self.stalled);
        field("waiting", self.waiting, json::kIfAny);
        field(json::kInline, self.win_rate);
        field("ticks", self.ticks);
        field(json::kInline, self.endurance);
        field(json::kInline, self.details);
    }
};

struct RequirementResult {
    std::string check;
    bool met = false;
    std::string found{};

    static void fields(auto& self, auto&& field) {
        field("check", self.check);
        field("met", self.met);
        field("found", self.found);
    }
};

/// The part of its final Score by which a game is compared with others.
struct FinalScore {
    std::int64_t wave = 0;
    double home_hp = 0;

    static void fields(auto& self, auto&& field) {
        field("wave", self.wave);
        field("home_hp", self.home_hp);
    }
};

/// The game in the middle of a bot's wins, or of its losses.
struct TypicalGame {
    std::string bot;
    std::string seed;
    Tick tick{};
    std::optional<FinalScore> score{};
    std::optional<std::string> file{};  ///< Where it was saved.
    std::string rerun{};                ///< The command that plays it again.

    static void fields(auto& self, auto&& field) {
        field("bot", self.bot);
        field("seed", self.seed);
        field("tick", self.tick);
        field(json::kInline, self.score);
        field("file", self.file);
        field("rerun", self.rerun);
    }
};

/// A key of the config, and the values that it takes in turn.
struct SweepAxis {
    std::string key;
    std::vector<double> values{};
    std::set<double> current{};  ///< Its value, or values, in the game as it is. Only a BalanceModel tells.

    static void fields(auto& self, auto&& field) {
        field("key", self.key);
        field("values", self.values);
        field("current", self.current);
    }
};

struct SweepPoint {
    std::vector<double> values{};   ///< One for each axis.
    std::vector<BotResult> bots{};  ///< With no summary and no details.

    static void fields(auto& self, auto&& field) {
        field("values", self.values);
        field("bots", self.bots);
    }
};

struct Sweep {
    std::vector<SweepAxis> axes{};
    std::vector<SweepPoint> points{};  ///< Every combination of their values. The last axis changes fastest.

    static void fields(auto& self, auto&& field) {
        field("axes", self.axes);
        field("points", self.points);
    }
};

}  // namespace balance

/// How the bots fare on a level. Only a simulation with a BalanceModel gives `level` and a bot's `details`.
struct BalanceResult {
    std::vector<Diagnostic> unsimulated{};  ///< The warnings of keys that were not read.
    std::string game{};
    std::string seed{};
    std::int64_t runs = 0;
    std::optional<balance::EndlessWaves> endless{};
    std::string closest_bot{};  ///< The one that `closest_to_even` picks.
    std::optional<balance::Difficulty> difficulty{};
    std::vector<balance::RequirementResult> requirements{};
    std::vector<balance::Finding> findings{};
    std::vector<balance::BotResult> bots{};  ///< By rising skill.
    std::optional<balance::TypicalGame> typical_win{};
    std::optional<balance::TypicalGame> typical_loss{};
    std::optional<balance::Sweep> sweep{};
    std::optional<balance::Solution> solution{};
    std::optional<balance::LevelDetails> level{};

    /// Whether every requirement is met, and a search, if there was one, found a win where one is possible.
    bool passed() const {
        return std::ranges::all_of(requirements, &balance::RequirementResult::met) &&
               (!solution || solution->found || endless);
    }

    static void fields(auto& self, auto&& field) {
        field("unsimulated", self.unsimulated);
        field("game", self.game);
        field("seed", self.seed);
        field("runs", self.runs);
        field("endless", self.endless, json::kIfAny);
        field("closest_bot", self.closest_bot);
        field("difficulty", self.difficulty);
        field("requirements", self.requirements);
        field("findings", self.findings);
        field("bots", self.bots);
        field("typical_win", self.typical_win);
        field("typical_loss", self.typical_loss);
        field("sweep", self.sweep);
        field("solution", self.solution);
        field(json::kInline, self.level);
    }
};

}  // namespace redoubt
