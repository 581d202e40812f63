#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/io/json_fields.hpp"
#include "core/math/tick.hpp"

namespace redoubt {

/// An error or a warning. The parts of its position that are unknown are empty.
struct ListedProblem {
    std::string code;
    std::optional<std::string> file{};
    std::optional<int> line{};
    std::optional<int> column{};
    std::string message{};
    std::string excerpt{};
    int excerpt_column = 0;
    std::size_t order = 0;  ///< Its place among both the errors and the warnings.
    std::string output{};   ///< The last lines of an attached game that failed.

    static void fields(auto& self, auto&& field) {
        field("code", self.code);
        field("file", self.file);
        field("line", self.line);
        field("column", self.column);
        field("message", self.message);
        field("excerpt", self.excerpt);
        field("excerpt_column", self.excerpt_column);
        field("order", self.order);
        field("output", self.output, json::kIfAny);
    }
};

/// The time that a level's countdowns and spawn lists take.
struct LevelLength {
    double spawn_gap_factor = 1;
    std::int64_t ticks = 0;
    std::int64_t ticks_at_factor_1 = 0;

    static void fields(auto& self, auto&& field) {
        field("spawn_gap_factor", self.spawn_gap_factor);
        field("length_ticks", self.ticks);
        field("length_ticks_at_factor_1", self.ticks_at_factor_1);
    }
};

struct CheckedLevel {
    std::string path;  ///< Its folder or name, or the file that sets it apart.
    std::vector<std::string> files{};
    bool playable = false;
    int width = 0;
    int height = 0;
    std::int64_t waves = 0;
    std::int64_t spawns = 0;
    std::set<std::string> ignored_keys{};
    std::vector<std::string> needs_allow{};  ///< What --allow would take to play it.
    std::optional<LevelLength> length{};     ///< If it is playable.

    static void fields(auto& self, auto&& field) {
        field("path", self.path);
        field("files", self.files);
        field("playable", self.playable);
        field("width", self.width);
        field("height", self.height);
        field("waves", self.waves);
        field("spawns", self.spawns);
        field("ignored_keys", self.ignored_keys, json::kIfAny);
        field("needs_allow", self.needs_allow, json::kIfAny);
        field(json::kInline, self.length);
    }
};

/// What was tried of an attached game.
struct CheckedSimulation {
    std::string name;
    std::string rules;
    Tick ticks{};  ///< Of each play.
    std::int64_t commands = 0;
    std::vector<std::string> passed{};  ///< Such as "saving and loading".

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("rules", self.rules);
        field("ticks", self.ticks);
        field("commands", self.commands);
        field("passed", self.passed);
    }
};

struct CheckResult {
    std::vector<ListedProblem> errors{};
    std::vector<ListedProblem> warnings{};
    std::int64_t allowed = 0;  ///< The warnings that --allow hid.
    std::vector<CheckedLevel> levels{};
    std::vector<std::string> scripts{};
    std::vector<std::string> replays{};  ///< And saved games.
    std::vector<std::string> skins{};
    std::vector<std::string> pictures{};  ///< Those that were written.
    std::optional<CheckedSimulation> simulation{};

    static void fields(auto& self, auto&& field) {
        field("errors", self.errors);
        field("warnings", self.warnings);
        field("allowed", self.allowed);
        field("games", self.levels);
        field("scripts", self.scripts);
        field("replays", self.replays);
        field("skins", self.skins);
        field("pictures", self.pictures);
        field("simulation", self.simulation, json::kIfAny);
    }
};

}  // namespace redoubt
