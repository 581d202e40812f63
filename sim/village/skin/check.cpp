#include "sim/village/skin/check.hpp"

#include <algorithm>
#include <filesystem>

#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/skin/layouts.hpp"
#include "sim/village/skin/particles.hpp"
#include "sim/village/skin/sheets.hpp"
#include "sim/village/skin/spelling.hpp"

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
    std::string kind;
    for (const std::string_view word : words) kind.append(kind.empty() ? "" : "_").append(word);
    const auto add_to = [&](auto& kinds) {
        if (!kind.empty() && !KindIndex(names_of(kinds)).find(kind)) kinds.push_back({.name = kind});
    };
    is_enemy ? add_to(game.enemies) : add_to(game.towers);
}

Game with_kinds_of(const SkinFiles& files, Game game) {
    KindIndex standard;
    for (const Layout& layout : layouts_for(game)) standard.add(layout.stem);
    for (const std::filesystem::path file : files.paths()) {
        const std::string stem = file.stem();
        if (to_lower(file.extension().string()) == ".png" && !standard.find(stem)) add_kind_of(stem, game);
    }
    return game;
}

void check_art(const Game& expected, const Game& shown, SkinFiles& files) {
    warn_of_misnamed(expected, files);
    Skin unused;
    replace_sheets(unused, shown, files);
    load_particles(files);
}

}  // namespace

void check_art(const Game* game, SkinFiles& files) {
    if (files.empty()) return;
    if (game)
        check_art(*game, *game, files);
    else
        check_art(standard_kinds(), with_kinds_of(files, standard_kinds()), files);
}

}  // namespace redoubt
