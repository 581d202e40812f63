#include "report/check_text.hpp"

#include <map>

#include <fmt/format.h>

#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string describe_problems(Node result) {
    std::multimap<std::int64_t, std::string> in_order;
    const auto add = [&](Node problem, Severity severity) {
        const auto number = [&](std::string_view key) { return static_cast<int>(problem[key].integer()); };
        const Position where{problem["file"].text(), number("line"), number("column"),
                             problem["excerpt"].text(), number("excerpt_column")};
        in_order.emplace(
            problem["order"].integer(),
            to_compiler_style({problem["code"].text(), problem["message"].text(), where, severity}));
    };
    result["errors"].for_each_item([&](Node problem) { add(problem, Severity::error); });
    result["warnings"].for_each_item([&](Node problem) { add(problem, Severity::warning); });
    std::string text;
    for (const auto& [order, problem] : in_order) text += problem + '\n';
    return text;
}

std::string describe_level(Node level) {
    if (!level["playable"]) return fmt::format("{}: cannot be played\n", level["path"].text());
    const std::string factor = level["spawn_gap_factor"].text();
    return fmt::format(
        "{}: {} x {}, {}, {}; lasts at least {} with spawn_gap_factor {}{}\n", level["path"].text(),
        level["width"].text(), level["height"].text(), counted(level["waves"].integer(), "wave"),
        counted(level["spawns"].integer(), "spawn"), clock_time({level["length_ticks"].integer()}), factor,
        factor == "1"
            ? ""
            : fmt::format(", {} with 1", clock_time({level["length_ticks_at_factor_1"].integer()})));
}

std::string describe_condition(Node level) {
    std::string codes;
    level["needs_allow"].for_each_item([&](Node code) { codes += (codes.empty() ? "" : ",") + code.text(); });
    if (codes.empty() || !level["playable"]) return {};
    return fmt::format("  Some of its keys are not read, so playing it takes --allow {} or rules.ignore.\n",
                       codes);
}

std::string summarise(Node result) {
    const auto size = [&](std::string_view key) { return static_cast<std::int64_t>(result[key].size()); };
    std::string checked;
    const auto add = [&](std::int64_t count, std::string_view noun) {
        if (count > 0) checked += (checked.empty() ? " in " : ", ") + counted(count, noun);
    };
    add(size("games"), "level");
    add(size("scripts"), "script");
    add(size("replays"), "replay");
    add(size("skins"), "skin");
    const std::int64_t allowed = result["allowed"].integer();
    return fmt::format("{}: {} and {}{}{}\n", result["ok"] ? "passed" : "FAILED",
                       counted(size("errors"), "error"), counted(size("warnings"), "warning"),
                       allowed > 0 ? fmt::format(" ({} more allowed)", allowed) : "", checked);
}

}  // namespace

std::string describe_check(Node result) {
    std::string text = describe_problems(result);
    result["games"].for_each_item(
        [&](Node level) { text += describe_level(level) + describe_condition(level); });
    result["pictures"].for_each_item([&](Node path) { text += fmt::format("wrote {}\n", path.text()); });
    return text + summarise(result);
}

}  // namespace redoubt::report
