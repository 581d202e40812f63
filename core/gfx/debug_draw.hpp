#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/gfx/camera.hpp"
#include "core/gfx/draw_list.hpp"

/// Draws one shape if its category is on. If not, it costs one test, and no argument is evaluated:
///     REDOUBT_DRAW(debug, kRanges).in(kRed).tinted(40).lasting(60).circle(tower.centre(), range);
#define REDOUBT_DRAW(debug, category) \
    if (!(debug).is_on(category)) {   \
    } else                            \
        (debug).pen(category)

namespace redoubt {

/// A Point is in the world and moves with the camera. A Spot is on the screen and does not.
using Place = std::variant<Point, Spot>;

/// Likewise a number of pixels does not grow with the zoom, and a Length does.
using Extent = std::variant<int, Length>;

/// One shape that was asked for.
struct DebugShape {
    enum class Form : std::uint8_t { point, line, arrow, triangle, box, capsule, cone, text };

    Form form = Form::point;
    std::array<Place, 3> places{};
    Extent radius{};
    std::string text{};
    Colour colour = kWhite;
    int width = 1;           ///< In pixels: of a line, or of a dot of the font.
    unsigned tint = 0;       ///< The opacity of its inside, out of 255.
    std::int64_t until = 0;  ///< The first tick in which it is gone.
};

/// Shapes that explain a picture, kept by category. Lower categories are drawn first, and all text last.
class DebugDraw {
public:
    using Category = std::uint8_t;
    static constexpr Category kCategories = 32;

    /// Sets the look of shapes and adds them. By default they are white outlines that last for this tick.
    class Pen {
    public:
        Pen(std::vector<DebugShape>& shapes, std::int64_t now) : shapes_(&shapes), now_(now) {
            look_.until = now + 1;
        }

        Pen& in(Colour colour) { return set(look_.colour, colour); }
        Pen& wide(int pixels) { return set(look_.width, pixels); }
        Pen& tinted(unsigned opacity) { return set(look_.tint, opacity); }
        Pen& lasting(std::int64_t ticks) { return set(look_.until, now_ + ticks); }
        Pen& until_cleared() { return set(look_.until, std::int64_t{INT64_MAX}); }

        void point(Place at) const { add(Form::point, {at}); }
        void line(Place from, Place to) const { add(Form::line, {from, to}); }
        void arrow(Place from, Place to) const { add(Form::arrow, {from, to}); }
        void triangle(Place a, Place b, Place c) const { add(Form::triangle, {a, b, c}); }
        void box(Place corner, Place opposite) const { add(Form::box, {corner, opposite}); }
        void box(const Box& area) const { box(area.min, area.max); }
        void circle(Place centre, Extent radius) const { capsule(centre, centre, radius); }
        void capsule(Place from, Place to, Extent radius) const { add(Form::capsule, {from, to}, radius); }

        /// A slice of the circle around `apex` that reaches `tip`. Its sides pass `half_width` from the tip.
        void cone(Place apex, Place tip, Extent half_width) const {
            add(Form::cone, {apex, tip}, half_width);
        }

        /// One line, on a plate with its top left at `corner`. A tint makes the plate dark.
        void text(Place corner, std::string line) const { add(Form::text, {corner}, {}, std::move(line)); }

    private:
        using Form = DebugShape::Form;

        template <class T>
        Pen& set(T& field, T value) {
            field = value;
            return *this;
        }
        void add(Form form, const std::array<Place, 3>& places, Extent radius = {},
                 std::string text = {}) const;

        std::vector<DebugShape>* shapes_;
        std::int64_t now_;
        DebugShape look_;
    };

    /// All are off at first. Turning one off hides its shapes, and keeps them.
    void turn(Category category, bool on) { on_ = on ? on_ | bit(category) : on_ & ~bit(category); }
    bool is_on(Category category) const { return (on_ & bit(category)) != 0; }

    Pen pen(Category category) { return {shapes_.at(category), now_}; }

    /// Drops the shapes whose time is over at that tick.
    void advance_to(std::int64_t tick);
    void clear(Category category) { shapes_.at(category).clear(); }

    /// A copy in which `to_spot` has turned each Point into a Spot, for a world that no Camera can map.
    DebugDraw on_screen(const auto& to_spot) const {
        DebugDraw copy = *this;
        for (std::vector<DebugShape>& shapes : copy.shapes_) {
            for (DebugShape& shape : shapes) {
                for (Place& place : shape.places) {
                    if (const Point* point = std::get_if<Point>(&place)) place = to_spot(*point);
                }
            }
        }
        return copy;
    }

    /// Adds the shapes of the categories that are on.
    void draw(DrawList& list, const Camera& camera) const;

private:
    static constexpr std::uint32_t bit(Category category) { return 1U << (category % kCategories); }

    std::array<std::vector<DebugShape>, kCategories> shapes_;
    std::uint32_t on_ = 0;
    std::int64_t now_ = 0;
};

/// The size of the plate under a line of text whose dots are `width` pixels.
Size plate_size(std::string_view line, int width);

}  // namespace redoubt
