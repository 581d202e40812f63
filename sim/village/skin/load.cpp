#include "sim/village/skin/load.hpp"

#include <filesystem>

#include <fmt/ranges.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/skin/layouts.hpp"
#include "sim/village/skin/particles.hpp"
#include "sim/village/skin/sheets.hpp"
#include "sim/village/skin/spelling.hpp"
#include "sim/village/view/own_skin.hpp"

namespace redoubt {
namespace {

/// Adds the kind that a name such as "enemy_fire_bat_sketch" or "bullet_laser" stands for, if any.
void add_kind_of(std::string_view stem, Game& game) {
    const std::string name = canonical_name(stem);
    std::vector<std::string_view> words = split(name, '_');
    const auto take = [&](std::string_view word) { return std::erase(words, word) > 0; };
    const bool is_enemy = take("enemy");
    if (!is_enemy && !take("tower") && !take("bullet")) return;
    if (is_enemy) take("sketch");
    const std::string kind = fmt::format("{}", fmt::join(words, "_"));
    const auto add_to = [&](auto& kinds) {
        if (!kind.empty() && !KindIndex(names_of(kinds)).find(kind)) kinds.push_back({.name = kind});
    };
    is_enemy ? add_to(game.enemies) : add_to(game.towers);
}

/// The standard kinds, and any other that a picture is named after.
Game kinds_shown_by(const SkinFiles& files) {
    Game game = standard_kinds();
    KindIndex standard;
    for (const Layout& layout : layouts_for(game)) standard.add(layout.stem);
    for (const std::filesystem::path file : files.paths()) {
        const std::string stem = file.stem();
        if (extension_of(file.string()) == ".png" && !standard.find(stem)) add_kind_of(stem, game);
    }
    return game;
}

/// Puts into a skin the files for the kinds in `shown`. Those for the kinds in `expected` may be misnamed.
Skin with_files(Skin skin, const Game& expected, const Game& shown, SkinFiles& files) {
    warn_of_misnamed(expected, files);
    replace_sheets(skin, shown, files);
    skin.particles = load_particles(files);
    return skin;
}

}  // namespace

Skin load_skin(const Game& game, SkinFiles& files) { return with_files(own_skin(game), game, game, files); }

void check_art(const Game* game, SkinFiles& files) {
    if (files.empty()) return;
    if (game)
        with_files({}, *game, *game, files);
    else
        with_files({}, standard_kinds(), kinds_shown_by(files), files);
}

}  // namespace redoubt
