#include "sim/village/view/designs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "core/gfx/transform.hpp"
#include "core/io/text.hpp"
#include "sim/village/view/looks.hpp"

namespace redoubt {
namespace {

enum class Hue : std::uint8_t { red, ice, gold, violet, lime, pink, teal, orange, blue, slate, brown, pale };

/// In the order of Hue.
constexpr auto kHues = std::to_array<Tones>({
    {rgb(0xf08a6c), rgb(0xd8483c), rgb(0x8f2a38)},
    {rgb(0xd8f6ff), rgb(0x6cc8f0), rgb(0x3a7cc0)},
    {rgb(0xfdeea0), rgb(0xf5cf3c), rgb(0xb58430)},
    {rgb(0xd0a0f0), rgb(0x9a58d0), rgb(0x5a3088)},
    {rgb(0xdcf890), rgb(0x96dc38), rgb(0x4a8f38)},
    {rgb(0xfcc0d8), rgb(0xec6aa8), rgb(0xa83f6e)},
    {rgb(0x9af0d0), rgb(0x2fb89a), rgb(0x1f7068)},
    {rgb(0xfbc070), rgb(0xf28a30), rgb(0xb5562f)},
    {rgb(0x8fa8f8), rgb(0x4a64d8), rgb(0x2f3585)},
    {rgb(0xb8b4c4), rgb(0x827e96), rgb(0x4f4b62)},
    {rgb(0xc89868), rgb(0x96603c), rgb(0x5c3828)},
    kPaleTones,
});

/// A shape, the colour that suits it, and the words of a kind's name that ask for it.
struct ShapeChoice {
    std::string_view name;
    Hue hue;
    std::string_view words;
};

constexpr auto kBodies = std::to_array<ShapeChoice>({
    {"bat", Hue::violet, "bat"},
    {"wasp", Hue::gold, "wasp bee hornet"},
    {"bird", Hue::ice, "bird crow hawk harpy"},
    {"knight", Hue::blue, "knight soldier guard"},
    {"beetle", Hue::red, "beetle bug scarab"},
    {"ooze", Hue::teal, "ooze jelly"},
    {"blob", Hue::lime, "blob"},
    {"shaman", Hue::pink, "shaman healer priest witch"},
    {"golem", Hue::orange, "golem giant"},
    {"ogre", Hue::brown, "ogre troll orc"},
    {"rat", Hue::slate, "rat mouse"},
    {"wolf", Hue::pale, "wolf hound dog fox"},
    {"spider", Hue::violet, "spider"},
    {"imp", Hue::red, "imp demon"},
    {"mushroom", Hue::orange, "mushroom"},
});

constexpr auto kTurrets = std::to_array<ShapeChoice>({
    {"ballista", Hue::blue, "ballista bow crossbow arrow"},
    {"cannon", Hue::slate, "cannon gun"},
    {"rifle", Hue::red, "rifle sniper"},
    {"rocket", Hue::teal, "rocket missile flak"},
    {"coil", Hue::gold, "coil tesla"},
    {"crystal", Hue::ice, "crystal frost ice"},
    {"mortar", Hue::orange, "mortar"},
    {"vat", Hue::lime, "vat venom poison acid"},
    {"orb", Hue::violet, "orb mage magic"},
    {"bell", Hue::pink, "bell"},
});

/// For a kind that is drawn by name, which leaves every shape and colour to the others.
constexpr ShapeChoice kOwnArt{"", Hue::pale, ""};

bool is_offspring(const Game& game, const EnemyKind& kind) {
    return std::ranges::any_of(game.enemies, [&](const EnemyKind& parent) {
        return parent.split && &game.kind(parent.split->kind) == &kind;
    });
}

/// The bodies that suit a kind, the best first.
std::string_view bodies_for(const Game& game, const EnemyKind& kind) {
    if (kind.is_flying) return "bat wasp bird";
    if (kind.heals()) return "shaman mushroom";
    if (kind.split) return "ooze spider";
    if (kind.size >= kTile * 5 / 4) return "golem ogre";
    if (kind.armor > Millionths{}) return "knight beetle";
    if (is_offspring(game, kind)) return "blob spider";
    if (kind.speed >= tiles_per_second(3, 2)) return "rat wolf spider";
    return "imp mushroom ogre spider";
}

std::string_view turrets_for(const TowerKind& kind) {
    const BulletKind& bullet = kind.bullet;
    const bool splashes = bullet.splash[kind.max_level] > Length{};
    if (bullet.chain[kind.max_level] > 0) return "coil orb";
    if (bullet.poison[kind.max_level] > Hp{}) return "vat orb";
    if (bullet.flight == Flight::pulse) return bullet.slows(kind.max_level) ? "crystal bell" : "bell crystal";
    if (bullet.flight == Flight::lobbed) return "mortar cannon";
    if (bullet.flight == Flight::instant) return "rifle orb";
    if (bullet.slows(kind.max_level)) return "crystal orb";
    if (kind.hits == Hits::air) return "rocket ballista";
    if (bullet.flight == Flight::homing) return splashes ? "rocket orb" : "ballista rocket orb";
    return splashes ? "cannon rocket" : "ballista cannon orb";
}

/// The shape that a word of the kind's name asks for, or else the suitable one that is least `taken`.
const ShapeChoice* choose_shape(std::span<const ShapeChoice> shapes, std::string_view kind,
                                std::string_view suitable, std::span<const ShapeChoice* const> taken) {
    for (const std::string_view word : split(kind, '_')) {
        for (const ShapeChoice& shape : shapes) {
            if (std::ranges::count(split_words(shape.words), word) > 0) return &shape;
        }
    }
    const std::string_view least_taken = std::ranges::min(
        split_words(suitable), {},
        [&](std::string_view name) { return std::ranges::count(taken, name, &ShapeChoice::name); });
    return &*std::ranges::find(shapes, least_taken, &ShapeChoice::name);
}

/// Gives each shape its colours. A main colour comes twice only when all are in use, and then the trim
/// tells apart two that are otherwise the same.
std::vector<Design> coloured(std::span<const ShapeChoice* const> shapes) {
    std::array<std::size_t, kHues.size()> hue_uses{};
    std::map<std::pair<std::string_view, std::size_t>, std::size_t> pair_uses;
    std::vector<Design> designs(shapes.size());
    // Those whose own colour is free go first, so that none loses it to a kind that would take any.
    for (const bool takes_any : {false, true}) {
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const std::string_view name = shapes[i]->name;
            const auto own = static_cast<std::size_t>(shapes[i]->hue);
            if (name.empty() || !designs[i].shape.empty() || (!takes_any && hue_uses[own] > 0)) continue;
            const auto uses = [&](std::size_t hue) {
                return std::pair(pair_uses[{name, hue}], hue_uses[hue]);
            };
            std::size_t hue = own;
            // The bright colours come first.
            for (std::size_t other = 0; other < kHues.size(); ++other) {
                if (uses(other) < uses(hue)) hue = other;
            }
            ++hue_uses[hue];
            const std::size_t repeats = pair_uses[{name, hue}]++;
            Tones trim = kHues[(hue + 2 + repeats) % kHues.size()];
            if (repeats >= kHues.size()) trim = {trim.dark, trim.light, trim.middle};
            designs[i] = {name, kHues[hue], trim};
        }
    }
    return designs;
}

}  // namespace

Image Design::painted_on(const Image& picture) const {
    // The palette gives digit N this colour with N for its green.
    constexpr Colour kDigit = rgb(0xff00ff);
    const std::array colours{main.light, main.middle, main.dark, trim.light, trim.middle};
    return painted(picture.size(), [&](int x, int y) {
        const Colour pixel = picture.at(x, y);
        const bool is_digit = pixel.r == kDigit.r && pixel.b == kDigit.b && pixel.g <= colours.size();
        return is_digit ? colours[pixel.g - 1] : pixel;
    });
}

std::vector<Design> enemy_designs(const Game& game) {
    std::vector<const ShapeChoice*> shapes;
    shapes.reserve(game.enemies.size());
    for (const EnemyKind& kind : game.enemies)
        shapes.push_back(enemy_look(kind.name).sheet == "enemy_" + kind.name
                             ? &kOwnArt
                             : choose_shape(kBodies, kind.name, bodies_for(game, kind), shapes));
    return coloured(shapes);
}

std::vector<Design> tower_designs(const Game& game) {
    std::vector<const ShapeChoice*> shapes;
    shapes.reserve(game.towers.size());
    for (const TowerKind& kind : game.towers)
        shapes.push_back(tower_look(kind.name).sheet == "tower_" + kind.name
                             ? &kOwnArt
                             : choose_shape(kTurrets, kind.name, turrets_for(kind), shapes));
    return coloured(shapes);
}

std::string_view shot_shape(const TowerKind& kind, const Design& design) {
    if (kind.bullet.poison[kind.max_level] > Hp{}) return "drop";
    if (kind.bullet.flight == Flight::lobbed) return "bomb";
    if (design.shape == "ballista") return "bolt";
    return design.shape == "rocket" ? "rocket" : "ball";
}

}  // namespace redoubt
