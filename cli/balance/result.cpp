#include "cli/balance/result.hpp"

#include <algorithm>
#include <iterator>

#include "cli/balance/season_json.hpp"
#include "core/gfx/transform.hpp"
#include "core/io/base64.hpp"
#include "core/io/json_lists.hpp"
#include "core/io/shell.hpp"
#include "core/media/png.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/village/view/own_skin.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::cli {
namespace {

using balance::whole_hp;

void write_if(json::Writer& out, std::string_view key, const auto& optional, const auto& write_members) {
    optional ? out.key(key).object([&] { write_members(*optional); }) : out.key(key).null();
}

/// The map from edge to edge, with nobody on it.
Image draw_map(const Game& game) {
    State state = state_of(World(game, 0));
    state.hero.at = {-kMaxRange, -kMaxRange};
    const View view = compact_view(game.map);
    const Rect area = camera_for(game.map, view).to_picture(game.map.bounds());
    Renderer renderer(game, own_skin(game));
    const Image& whole = renderer.draw(state, {}, view);
    return painted({std::max(area.width(), 1), std::max(area.height(), 1)},
                   [&](int x, int y) { return pixel_or_clear(whole, area.left + x, area.top + y); });
}

void write_map(json::Writer& out, const Game& game) {
    out.member("width", game.map.width);
    out.member("height", game.map.height);
    out.member("cell_tiles", balance::Heat::cell_tiles(game.map));
    write_each(out, "spawns", game.routes.spawns, [&](const SpawnPoint& spawn) {
        out.member("point", spawn.number);
        out.member("x", game.map.x_of(spawn.tile));
        out.member("y", game.map.y_of(spawn.tile));
    });
    write_heat(out.key("worth"), balance::spot_worth(game));
    const Result<std::string> png = encode_png(draw_map(game));
    png ? out.member("png", to_base64(*png)) : out.key("png").null();
}

void write_tower(json::Writer& out, const TowerKind& kind, const balance::TowerTrial& trial) {
    out.member("kind", kind.name);
    out.member("slows", kind.bullet.slow.amount > Speed{});
    out.key("levels").array([&] {
        for (int level = 0; level < kTowerLevels; ++level) {
            out.object([&] {
                const std::int64_t cost = kind.cost[level].raw;
                out.member("level", level);
                out.member("cost", cost);
                out.member("upgrade_cost", level > 0 ? kind.upgrade_cost[level - 1].raw : 0);
                out.member("damage", whole_hp(trial[level]));
                cost > 0 ? out.member("damage_per_coin", whole_hp(trial[level]) / static_cast<double>(cost))
                         : out.key("damage_per_coin").null();
            });
        }
    });
}

void write_finding(json::Writer& out, const balance::Finding& finding) {
    out.member("code", finding.code);
    out.member("message", finding.message);
    if (finding.wave > 0) out.member("wave", finding.wave);
    if (!finding.tower.empty()) out.member("tower", finding.tower);
    if (finding.level) out.member("level", *finding.level);
}

void write_typical(json::Writer& out, const TypicalGame& game, std::span<const std::string> level_words) {
    const std::string seed = std::to_string(game.finish.seed);
    out.member("bot", game.bot->name);
    out.member("seed", seed);
    out.member("tick", game.finish.tick.raw);
    out.member("wave", game.finish.wave);
    out.member("home_hp", whole_hp(game.finish.home_hp));
    game.path ? out.member("file", *game.path) : out.key("file").null();
    out.member("rerun", "redoubt run " + shell_line(level_words) + " --bot " + std::string(game.bot->name) +
                            " --seed " + seed);
}

void write_sweep(json::Writer& out, const Study& study) {
    write_each(out, "axes", study.sweep.axes(), [&](const SweepAxis& axis) {
        out.member("key", axis.key);
        write_values(out.key("values"), axis.values);
    });
    std::size_t point = 0;
    write_each(out, "points", study.swept, [&](std::span<const balance::Record> records) {
        write_values(out.key("values"), study.sweep.values_at(point++));
        std::size_t bot = 0;
        write_each(out, "bots", records, [&](const balance::Record& record) {
            out.member("name", study.seasons[bot++].bot->name);
            out.member("win_rate", record.win_rate().value);
            out.member("win_rate_low", record.win_rate().low);
            out.member("win_rate_high", record.win_rate().high);
            out.member("stalled", record.stalled);
        });
    });
}

void write_solution(json::Writer& out, const Game& game, const Solution& solution,
                    const BalanceOptions& options) {
    const Standing& standing = solution.best.standing;
    out.member("found", standing.won);
    standing.won ? out.member("file", options.solution_path.value_or("")) : out.key("file").null();
    out.member("home_hp", whole_hp(standing.home_hp));
    out.member("tick", solution.best.end.raw);
    out.member("wave", standing.wave);
    out.member("plays", solution.plays);
    out.member("steps", solution.steps);
    out.member("stopped_by", solution.stopped_by);
    out.key("build_order").array([&] {
        for (const auto& [tick, command] : solution.best.commands) {
            if (!command.is_purchase()) continue;
            out.object([&] {
                out.member("tick", tick.raw);
                out.member("do", to_string(game, command));
            });
        }
    });
}

}  // namespace

void write_study(json::Writer& out, const Study& study, const BalanceOptions& options,
                 std::span<const std::string> level_words) {
    const Game& game = *study.header.game;
    write_diagnostics(out.key("unsimulated"), study.unsimulated);
    out.member("game", study.header.name);
    out.member("waves", game.waves.size());
    out.member("home_hp", whole_hp(game.settings.home_hp));
    out.member("seed", std::to_string(options.first_seed));
    out.member("runs", options.runs);
    out.member("closest_bot", balance::closest_season(study.seasons)->bot->name);
    const std::optional<balance::Difficulty> difficulty = study.difficulty();
    difficulty ? out.member("difficulty", name_of(*difficulty)) : out.key("difficulty").null();

    write_each(out, "requirements", options.requirements, [&](const Requirement& requirement) {
        const Requirement::Verdict verdict = requirement.judge(study.seasons, difficulty);
        out.member("check", requirement.text);
        out.member("met", verdict.is_met);
        out.member("found", verdict.found);
    });
    std::vector<balance::Finding> findings = balance::judge_waves(study.seasons);
    std::ranges::move(balance::judge_towers(game, study.trials), std::back_inserter(findings));
    write_each(out, "findings", findings,
               [&](const balance::Finding& finding) { write_finding(out, finding); });
    write_each(out, "bots", study.seasons, [&](const balance::Season& season) { write_season(out, season); });
    std::size_t kind = 0;
    write_each(out, "towers", game.towers,
               [&](const TowerKind& tower) { write_tower(out, tower, study.trials[kind++]); });
    write_if(out, "typical_win", study.win,
             [&](const TypicalGame& one) { write_typical(out, one, level_words); });
    write_if(out, "typical_loss", study.loss,
             [&](const TypicalGame& one) { write_typical(out, one, level_words); });
    study.swept.empty() ? out.key("sweep").null() : out.key("sweep").object([&] { write_sweep(out, study); });
    write_if(out, "solution", study.solution,
             [&](const Solution& solution) { write_solution(out, game, solution, options); });
    out.key("map").object([&] { write_map(out, game); });
}

}  // namespace redoubt::cli
