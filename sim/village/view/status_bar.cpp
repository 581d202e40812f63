#include "sim/village/view/status_bar.hpp"

#include <numeric>
#include <string>

#include <fmt/format.h>

#include "core/debug/zone.hpp"
#include "core/gfx/font.hpp"
#include "sim/village/rules/constants.hpp"

// Sizes are in dots: the pixels of the font and the icons, each drawn as a whole number of real ones.
namespace redoubt {
namespace {

constexpr Size kRoomyPicture{640, 360};
constexpr int kBarHeight = 22;
constexpr int kBarIconSide = 12;
constexpr int kAvatarSide = 20;
constexpr int kGap = 3;
constexpr int kItemMargin = 6;  ///< On each side of an item.
constexpr Size kGauge{40, 6};

constexpr Colour kPanel = rgb(0x3d2f3c);
constexpr Colour kCream = rgb(0xf6eedc);

enum class Align : std::uint8_t { left, right };

struct Item {
    enum class Form : std::uint8_t { text, gauge, avatar };

    int rank;  ///< Where the bar is too short, the highest ranks are left out.
    Align align;
    std::string_view icon;
    std::string text;
    Colour colour = kCream;
    Form form = Form::text;

    int width() const {
        if (form == Form::avatar) return kItemMargin + kAvatarSide;
        return (icon.empty() ? 0 : kBarIconSide + kGap) + (form == Form::gauge ? kGauge.width + kGap : 0) +
               text_width(text) + 2 * kItemMargin;
    }
};

/// Rounded up, so that a home that stands never shows 0.
std::int64_t whole_hp(Hp hp) { return ceil_div(std::max(hp, Hp{}).raw, kOneHp.raw); }

/// From left to right.
std::vector<Item> items_of(const Skin& skin, const Scene& scene) {
    const Globals& globals = scene.state.globals;
    const std::int64_t seconds = globals.tick / kSecond;
    std::vector<Item> items{
        {8, Align::left, "ui_home_avatar", "", {}, Item::Form::avatar},
        {1, Align::left, "ui_heart", std::to_string(whole_hp(globals.home_hp))},
        {4, Align::left, "ui_coin", std::to_string(globals.coins.raw), rgb(0xf8c64b)},
        {9, Align::left, "ui_player_avatar", "", {}, Item::Form::avatar},
        {7, Align::left, "ui_mana", std::to_string(scene.state.hero.mana / kOneHp), rgb(0xb5e8f0),
         Item::Form::gauge},
    };
    std::erase_if(items, [&](const Item& item) { return !skin.find(item.icon); });
    if (globals.cheated) items.push_back({3, Align::right, "", "CHEATED", rgb(0xff8468)});
    items.push_back(
        {5, Align::right, "ui_wave", fmt::format("Wave {}/{}", globals.wave, scene.game.waves.size())});
    items.push_back({6, Align::right, "ui_clock", fmt::format("{}:{:02}", seconds / 60, seconds % 60)});
    items.push_back({2, Align::right, "", fmt::format("tick {}", globals.tick.raw), rgb(0xc4bdb6)});
    return items;
}

int total_width(const std::vector<Item>& items) {
    return std::accumulate(items.begin(), items.end(), 0,
                           [](int sum, const Item& item) { return sum + item.width(); });
}

/// Draws within the bar, in dots.
struct Pen {
    const Stage& stage;
    Spot origin;
    int dot;

    Rect pixels(const Rect& dots) const {
        return Rect{dots.left * dot, dots.top * dot, dots.right * dot, dots.bottom * dot}.moved(origin);
    }
    void fill(const Rect& dots, Colour colour) const { stage.list.fill(pixels(dots), colour); }

    /// Draws a picture in the middle of `room`, shrunk if it does not fit.
    void picture(std::string_view name, const Rect& room) const {
        const Image& image = stage.skin[name].frames.front();
        const Scale scale = std::min(fitting_scale(image.size(), room.size()), kPixelPerTile);
        const auto shrunk = [&](int side) {
            return static_cast<int>(round_div(scale.raw * side, kPixelPerTile.raw));
        };
        stage.stretch(image,
                      pixels(Rect::around(room.centre(), {shrunk(image.width()), shrunk(image.height())})));
    }

    void text(std::string_view text, int x, Colour colour) const {
        const Spot corner = origin + Spot{x * dot, (kBarHeight - kCapitalHeight) / 2 * dot};
        draw_text(stage.list, text, corner + Spot{0, dot}, dot, rgb(0x1d151e));
        draw_text(stage.list, text, corner, dot, colour);
    }
};

void draw_gauge(const Pen& pen, int x, Hp mana) {
    const Rect gauge = Rect::at({x, (kBarHeight - kGauge.height) / 2}, kGauge);
    const auto filled = static_cast<int>(std::min(mana, kFullMana) * kGauge.width / kFullMana);
    pen.fill(gauge.grown(1), rgb(0x1d151e));
    pen.fill(Rect::at(gauge.corner(), {filled, kGauge.height}), rgb(0x3f78bd));
    pen.fill(Rect::at(gauge.corner(), {filled, kGauge.height / 2}), rgb(0x62b4de));
}

void draw_item(const Pen& pen, const Item& item, int x, Hp mana) {
    x += kItemMargin;
    if (item.form == Item::Form::avatar) {
        pen.picture(item.icon, Rect::at({x, (kBarHeight - kAvatarSide) / 2}, {kAvatarSide, kAvatarSide}));
        return;
    }
    if (!item.icon.empty()) {
        pen.picture(item.icon, Rect::at({x, (kBarHeight - kBarIconSide) / 2}, {kBarIconSide, kBarIconSide}));
        x += kBarIconSide + kGap;
    }
    if (item.form == Item::Form::gauge) {
        draw_gauge(pen, x, mana);
        x += kGauge.width + kGap;
    }
    pen.text(item.text, x, item.colour);
}

}  // namespace

Rect status_bar_area(Size picture) {
    if (picture.height < 4 * kBarHeight) return {};
    const int dot =
        std::max(1, std::min(picture.width / kRoomyPicture.width, picture.height / kRoomyPicture.height));
    return {0, 0, picture.width, kBarHeight * dot};
}

void draw_status_bar(const Stage& stage, const Scene& scene, const Rect& area) {
    REDOUBT_ZONE("draw status bar");
    if (area.empty()) return;
    const Pen pen{stage, area.corner(), area.height() / kBarHeight};
    const int width = area.width() / pen.dot;
    stage.list.clip_to(area);
    stage.list.fill(area, kPanel);
    pen.fill({0, 0, width + 1, 1}, rgb(0x54424f));
    pen.fill({0, kBarHeight - 1, width + 1, kBarHeight}, rgb(0xa8703f));

    std::vector<Item> items = items_of(stage.skin, scene);
    while (total_width(items) > width) items.erase(std::ranges::max_element(items, {}, &Item::rank));
    const int spare = width - total_width(items);
    int x = 0;
    for (const Item& item : items) {
        draw_item(pen, item, item.align == Align::right ? x + spare : x, scene.state.hero.mana);
        x += item.width();
    }
}

}  // namespace redoubt
