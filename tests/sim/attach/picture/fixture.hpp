#pragma once

#include <algorithm>

#include <gmock/gmock.h>

#include "core/io/json_fields.hpp"
#include "sim/attach/picture/graphics.hpp"

namespace redoubt::attach {

/// A game that stands still in one state, and always gives one answer to `draw`.
struct StillGame final : Simulation {
    explicit StillGame(const std::string& state_text, std::string draw_answer = "")
        : held(*json::from_text<GameState>(state_text)), answer(std::move(draw_answer)) {}

    const Tick& tick() const override { return now; }
    Outcome outcome() const override { return Outcome::running; }
    void step(Tick /*ticks*/) override {}
    std::optional<CommandRefusal> apply(const GameCommand& /*command*/) override { return std::nullopt; }
    StateHash hash() const override { return {}; }
    GameState state() const override { return held; }
    std::unique_ptr<Simulation> clone() const override { return std::make_unique<StillGame>(*this); }
    std::vector<GameEvent> events(Tick /*from*/) const override { return happened; }

    Tick now{90};
    GameState held;
    std::vector<GameEvent> happened;
    std::string answer;
    mutable Size asked;
    mutable std::string error;
};

inline void ask_still_game(const Simulation& simulation, Size size,
                           const std::function<void(const json::Cursor&)>& read) {
    const auto& game = dynamic_cast<const StillGame&>(simulation);
    const Source source = *Source::decode("answer", game.answer);
    const Result<json::Document> document = json::Document::parse_with_nan(source);
    ASSERT_TRUE(document) << game.answer;
    json::Cursor::Errors errors;
    read(json::Cursor(document->root(), errors));
    game.asked = size;
    game.error = errors.first ? errors.first->message : "";
}

/// The graphics of a game with such a field, and one painter of them.
struct Pictures {
    explicit Pictures(std::optional<std::array<double, 2>> size, bool can_draw = false)
        : graphics(make_graphics({.can = {.draw = can_draw}, .size = size}, ask_still_game)) {}

    Image draw(const PaintedMoment& moment, const View& view = {{640, 360}}, std::string_view overlay = "") {
        const auto names = graphics->overlays();
        const auto bit = std::ranges::find(names, overlay) - names.begin();
        return painter->draw(moment, view, overlay.empty() ? 0 : 1U << bit, marks);
    }

    std::unique_ptr<Graphics> graphics;
    std::unique_ptr<Painter> painter = (*graphics->open_assets({}))->painter(nullptr, default_kernels());
    DebugDraw marks;
};

/// The least rectangle within `part` outside which two pictures are alike there.
inline Rect changed(const Image& a, const Image& b, const Rect& part) {
    Rect found{part.right, part.bottom, part.left, part.top};
    for_each_spot(part, [&](int x, int y) {
        if (a.at(x, y) == b.at(x, y)) return;
        found = {std::min(found.left, x), std::min(found.top, y), std::max(found.right, x + 1),
                 std::max(found.bottom, y + 1)};
    });
    return found;
}

inline bool is_opaque(const Image& image) {
    return std::ranges::all_of(image.pixels(), [](Colour pixel) { return pixel.a == 255; });
}

}  // namespace redoubt::attach
