#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/tools/balance/balance.hpp"

namespace redoubt::balance {
namespace {

constexpr std::size_t kMostAxes = 2;
constexpr std::size_t kMostPoints = 1000;

Diagnostic too_many_points() {
    return usage_error("a sweep has at most {} points; take larger steps", kMostPoints);
}

Result<std::vector<double>> parse_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (const std::string_view part : split(text, separator)) {
        const std::optional<double> number = parse_number(trim(part));
        if (!number) return usage_error("expected a number, not {}", quote(part));
        numbers.push_back(*number);
    }
    return numbers;
}

Result<std::vector<double>> count_up(double from, double to, double step) {
    if (step <= 0 || to < from)
        return usage_error("FROM:TO:STEP counts up, so TO must be at least FROM and STEP above 0");
    // 0.1:0.3:0.1 must end on 0.3, whichever way the sum rounds.
    const double steps = std::floor((to - from) / step + 1e-9);
    if (steps >= kMostPoints) return too_many_points();
    std::vector<double> values;
    for (int i = 0; i <= static_cast<int>(steps); ++i)
        values.push_back(parse_number(fmt::format("{:.12g}", from + step * i)).value_or(from));
    return values;
}

Result<SweepAxis> parse_axis(std::string_view text) {
    const Diagnostic malformed = usage_error(
        "expected KEY=FROM:TO:STEP or KEY=A,B,C, as in enemy.goblin.hp=200:800:50, not {}", quote(text));
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) return malformed;
    SweepAxis axis{std::string(trim(text.substr(0, equals))), {}};
    const std::string_view values = text.substr(equals + 1);
    if (values.find(':') == std::string_view::npos) {
        REDOUBT_TRY_ASSIGN(axis.values, parse_numbers(values, ','));
        std::ranges::sort(axis.values);
        axis.values.erase(std::ranges::unique(axis.values).begin(), axis.values.end());
        return axis;
    }
    REDOUBT_TRY_ASSIGN(const std::vector<double> range, parse_numbers(values, ':'));
    if (range.size() != 3) return malformed;
    REDOUBT_TRY_ASSIGN(axis.values, count_up(range[0], range[1], range[2]));
    return axis;
}

}  // namespace

Result<Sweep> parse_sweep(std::span<const std::string> axes) {
    if (axes.size() > kMostAxes) return usage_error("at most two keys can be swept at once");
    Sweep sweep{.points = {SweepPoint{}}};
    for (const std::string& text : axes) {
        REDOUBT_TRY_ASSIGN(const SweepAxis axis, parse_axis(text));
        if (sweep.points.size() * axis.values.size() > kMostPoints) return too_many_points();
        for (const SweepPoint& point : std::exchange(sweep.points, {})) {
            for (const double value : axis.values) sweep.points.emplace_back(point).values.push_back(value);
        }
        sweep.axes.push_back(axis);
    }
    return sweep;
}

Result<SharedDefinition> game_at(const Sweep& sweep, const SweepPoint& point, const Ruleset& rules,
                                 const GameDefinition& game) {
    Overrides overrides;
    for (std::size_t i = 0; i < sweep.axes.size(); ++i)
        overrides.settings.push_back(fmt::format("{}={}", sweep.axes[i].key, point.values[i]));
    const GameLoad patched = rules.patch_game(&game, overrides, {});
    if (!patched.game) {
        Diagnostic error = *std::ranges::find(patched.problems, Severity::error, &Diagnostic::severity);
        error.where = {};
        return error;
    }
    if (sweep.axes.size() == 1) return patched.game;

    // A key has many spellings. Two settings touch the same value if their order matters.
    std::ranges::reverse(overrides.settings);
    const SharedDefinition reversed = rules.patch_game(&game, overrides, {}).game;
    if (reversed && reversed->equals(*patched.game)) return patched.game;
    return usage_error("{} is swept twice", quote(sweep.axes.back().key));
}

}  // namespace redoubt::balance
