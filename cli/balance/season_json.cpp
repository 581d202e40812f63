#include "cli/balance/season_json.hpp"

#include "cli/balance/figures.hpp"

namespace redoubt::cli {
namespace {

using balance::Band;
using balance::Season;

void write_band(json::Writer& out, const Band& band, std::int64_t unit) {
    out.array([&] {
        for (const std::int64_t value : {band.low, band.median, band.high})
            out.value(static_cast<double>(value) / static_cast<double>(unit));
    });
}

void write_course(json::Writer& out, const Season& season) {
    const Tick period = balance::sampling_period(*season.game);
    Tick tick{};
    for (const Season::Moment& moment : season.course()) {
        out.object([&] {
            out.member("tick", tick.raw);
            out.member("running", moment.running);
            write_band(out.key("home_hp"), moment.home_hp, kOneHp.raw);
            moment.running > 0 ? write_band(out.key("coins"), moment.coins, 1) : out.key("coins").null();
        });
        tick += period;
    }
}

void write_leaks(json::Writer& out, const Season& season) {
    out.key("waves").array([&] {
        for (std::size_t i = 0; i < season.waves.size() && season.waves[i].reached > 0; ++i) {
            out.object([&] {
                out.member("wave", i + 1);
                out.member("reached", season.waves[i].reached);
                out.member("losses", season.waves[i].losses);
                out.member("leaks", season.waves[i].leaks);
                out.member("home_hp_lost", season.waves[i].home_hp);
            });
        }
    });
    out.key("leaks_by_enemy").object([&] {
        for (std::size_t kind = 0; kind < season.leaks_by_enemy.size(); ++kind) {
            if (season.leaks_by_enemy[kind] > 0)
                out.member(season.game->enemies[kind].name, season.leaks_by_enemy[kind]);
        }
    });
    out.key("leaks_by_point").object([&] {
        for (const auto& [point, leaks] : season.leaks_by_point) out.member(std::to_string(point), leaks);
    });
}

void write_tower_use(json::Writer& out, const Season& season) {
    for (std::size_t kind = 0; kind < season.towers.size(); ++kind) {
        out.object([&] {
            out.member("kind", season.game->towers[kind].name);
            out.member("built", season.towers[kind].built);
            out.member("coins", season.towers[kind].coins);
            out.member("damage", season.towers[kind].damage);
        });
    }
}

}  // namespace

void write_season(json::Writer& out, const Season& season) {
    out.member("name", season.bot->name);
    out.member("summary", season.bot->summary);
    for (const BotFigure& figure : kBotFigures) out.member(figure.key, figure.of(season));
    write_leaks(out, season);
    out.key("towers").array([&] { write_tower_use(out, season); });
    out.key("course").array([&] { write_course(out, season); });
    out.key("heat").object([&] {
        write_heat(out.key("kills"), season.kill_heat);
        write_heat(out.key("leaks"), season.leak_heat());
        write_heat(out.key("towers"), season.tower_heat);
    });
}

void write_heat(json::Writer& out, const balance::Heat& heat) {
    out.array([&] {
        heat.for_each([&](int x, int y, std::int64_t amount) {
            out.array([&] {
                out.value(x);
                out.value(y);
                out.value(amount);
            });
        });
    });
}

}  // namespace redoubt::cli
