#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/village/content/load.hpp"
#include "sim/village/content/write.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt::test {

/// A game that loads with no warning: a road of two steps, one tower, one enemy and one wave.
inline GameTexts small_game() {
    return {
        R"(0\-1\4\1,0\-1\4,0\-1\0\0)"
        "\n0,0,0\n",
        R"([{"rewards": 5, "interval": 3, "spawn_list": [{"interval": 1, "point": 1, "enemy": "slime"}]}])",
        R"({"player": {"speed": 4, "normal_attack_interval": 1, "normal_attack_damage": 2, "skill_interval": 5, "skill_damage": 6},
"tower": {"archer": {"interval": 2, "damage": [7, 8], "view_range": 3, "cost": 9, "upgrade_cost": 11}},
"enemy": {"slime": {"hp": 12, "speed": 1.5, "damage": 2, "reward_ratio": 0.25}}})"};
}

/// `text` with its first `from` replaced.
inline std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

inline GameTexts with_map(std::string map) {
    GameTexts texts = small_game();
    texts.map = std::move(map);
    return texts;
}

inline GameTexts with_level(std::string level) {
    GameTexts texts = small_game();
    texts.level = std::move(level);
    return texts;
}

inline GameTexts with_config(std::string_view from, std::string_view to) {
    GameTexts texts = small_game();
    texts.config = edited(texts.config, from, to);
    return texts;
}

inline LoadedGame load(const GameTexts& texts, std::vector<std::string> settings = {}) {
    const ScratchFolder folder;
    folder.write("map.csv", texts.map);
    folder.write("level.json", texts.level);
    folder.write("config.json", texts.config);
    return load_game(folder.path(), {.settings = std::move(settings)});
}

/// A line for each diagnostic, like "error route-loop map.csv:1:1: the route...".
inline std::string problems_of(const LoadedGame& loaded) {
    std::string text;
    for (Diagnostic problem : loaded.diagnostics) {
        problem.where.file.erase(0, problem.where.file.rfind('/') + 1);
        text += fmt::format("{} {} {}\n", problem.severity == Severity::error ? "error" : "warning",
                            problem.code, to_string(problem));
    }
    return text;
}

/// The game in files that must have no problem.
inline Game clean_game(const GameTexts& texts, std::vector<std::string> settings = {}) {
    const LoadedGame loaded = load(texts, std::move(settings));
    EXPECT_EQ(problems_of(loaded), "");
    return loaded.game.value();
}

}  // namespace redoubt::test
