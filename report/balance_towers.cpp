#include "report/balance_towers.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::report {
namespace {

/// A wider table is left to the page.
constexpr std::size_t kMostAnswerColumns = 8;

std::string describe_levels(const balance::LevelDetails& details) {
    const std::span<const balance::TowerTrial> towers = details.towers;
    if (towers.empty()) return {};
    std::string text =
        fmt::format("\nDamage per coin of one tower that faces all waves alone{}\n  upgrades  ",
                    details.upgrades_by_tower ? ", with its upgrades in its price" : "");
    const auto tallest =
        std::ranges::max_element(towers, {}, [](const auto& one) { return one.levels.size(); });
    for (const balance::TowerLevel& level : tallest->levels) text += fmt::format("{:>7}", level.level);
    for (const balance::TowerTrial& tower : towers) {
        text += fmt::format("\n  {:<10}", printable(tower.kind));
        for (const balance::TowerLevel& level : tower.levels)
            text += level.damage_per_coin ? fmt::format(" {:>6.1f}", *level.damage_per_coin) : "   free";
    }
    return text + '\n';
}

std::string describe_best(const balance::EnemyAnswers& row) {
    std::vector<std::string> names;
    for (const balance::Answer& answer : row.towers) {
        if (!answer.is_best) continue;
        names.push_back(printable(answer.kind) +
                        (answer.level > 0 ? fmt::format(" at level {}", answer.level) : ""));
    }
    return names.empty() ? "none" : join_first(names, 3);
}

/// Its last character marks the best, so that the digits of a column line up.
std::string answer_cell(const balance::Answer& answer) {
    if (!answer.reaches) return "- ";
    return fmt::format("{:.2f}{}", answer.damage_per_coin, answer.is_best ? '*' : ' ');
}

std::string describe_answers(std::span<const balance::EnemyAnswers> rows) {
    if (rows.empty()) return {};
    const std::size_t kinds = rows.front().towers.size();
    const auto columns = std::span(rows.front().towers).first(std::min(kinds, kMostAnswerColumns));
    std::size_t name_width = 10;
    for (const balance::EnemyAnswers& row : rows)
        name_width = std::max(name_width, printable(row.enemy).size());
    const auto width_of = [&](std::size_t column) {
        return std::max<std::size_t>(8, printable(columns[column].kind).size() + 2);
    };

    std::string text = fmt::format(
        "\nDamage per coin against each enemy, at each tower's best level{}\n  {:<{}}",
        kinds > columns.size() ? fmt::format(" (only {} of {} towers)", columns.size(), kinds) : "", "enemy",
        name_width);
    for (std::size_t i = 0; i < columns.size(); ++i)
        text += fmt::format(" {:>{}}", printable(columns[i].kind) + ' ', width_of(i));
    text += "  best answer";
    bool has_gaps = false;
    for (const balance::EnemyAnswers& row : rows) {
        text += fmt::format("\n  {:<{}}", printable(row.enemy), name_width);
        for (std::size_t i = 0; i < std::min(columns.size(), row.towers.size()); ++i) {
            text += fmt::format(" {:>{}}", answer_cell(row.towers[i]), width_of(i));
            has_gaps = has_gaps || !row.towers[i].reaches;
        }
        text += "  " + describe_best(row);
    }
    return text + (has_gaps ? "\n  A dash means that the tower cannot hit that enemy.\n" : "\n");
}

}  // namespace

std::string describe_tower_trials(const balance::LevelDetails& level) {
    return describe_levels(level) + describe_answers(level.answers);
}

}  // namespace redoubt::report
