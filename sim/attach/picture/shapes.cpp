#include "sim/attach/picture/shapes.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "core/gfx/font.hpp"
#include "core/io/text.hpp"

namespace redoubt::attach::picture {
namespace {

constexpr std::size_t kMaxShapes = 100'000;
constexpr std::size_t kMaxPoints = 10'000;
constexpr std::size_t kMaxTextBytes = 1000;

using NamedImages = std::map<std::string_view, SharedImage>;

/// Has `read` take a part of an answer, and puts `name()` before any error in it.
void read_part(const json::Cursor& part, const auto& name, const auto& read) {
    json::Cursor::Errors errors;
    read(json::Cursor(part.value(), errors));
    if (errors.first) part.fail(fmt::format("{}: {}", name(), errors.first->message));
}

/// Reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
Colour read_colour(const json::Cursor& in, std::string_view key) {
    const std::string_view text = in[key].value().string().value_or("");
    std::string digits;
    for (const char digit : text.substr(text.empty() ? 0 : 1, 9))
        digits.append(text.size() <= 5 ? 2 : 1, digit);
    if (digits.size() == 6) digits += "ff";
    std::uint32_t value = 0;
    const char* const end = digits.data() + digits.size();
    if (!text.starts_with('#') || digits.size() != 8 ||
        std::from_chars(digits.data(), end, value, 16).ptr != end)
        in.fail(fmt::format("{} must be a string such as '#f80', '#ff8800' or '#ff880080'", quote(key)));
    return rgb(value >> 8).faded(value & 255);
}

/// False if it is missing.
bool read_flag(const json::Cursor& in, std::string_view key) {
    const std::optional<json::Cursor> flag = in.find_value(key, false);
    if (flag && !flag->value().boolean()) in.fail(fmt::format("{} must be true or false", quote(key)));
    return flag && flag->boolean();
}

/// Reads one shape and paints it. One with a NaN or an infinity is left out, since the picture of a game that
/// has gone wrong is the one that is wanted most.
class ShapePainter {
public:
    ShapePainter(const json::Cursor& in, const FieldView& view, const NamedImages& named, ImageCache& images)
        : in_(in), view_(view), named_(named), images_(images) {}

    void paint() {
        static constexpr std::array<std::string_view, 6> kTypes{"rect",    "circle", "line",
                                                                "polygon", "text",   "sprite"};
        static constexpr std::array kPainters{&ShapePainter::rect, &ShapePainter::circle,
                                              &ShapePainter::line, &ShapePainter::polygon,
                                              &ShapePainter::text, &ShapePainter::sprite};
        (this->*kPainters.at(choice("type", kTypes)))();
    }

private:
    bool has(std::string_view key) const { return in_.value().find(key).has_value(); }
    bool can_paint() const { return in_.ok() && is_finite_; }

    std::string_view string(std::string_view key) const {
        const std::optional<std::string_view> text = in_[key].value().string();
        if (!text) in_.fail(fmt::format("{} must be a string", quote(key)));
        return text.value_or("");
    }

    std::size_t choice(std::string_view key, std::span<const std::string_view> choices) const {
        const std::string_view word = string(key);
        const auto found = std::ranges::find(choices, word);
        if (found != choices.end()) return found - choices.begin();
        in_.fail(fmt::format("{} cannot be {}{}", quote(key), quote(word), suggest(word, choices)));
        return 0;
    }

    double number(json::Value value, std::string_view key) {
        const std::optional<double> read = value.number();
        if (read && std::isfinite(*read)) return *read;
        // JavaScript writes null for a NaN.
        if (value.type() != json::Type::number && value.type() != json::Type::null)
            in_.fail(fmt::format("{} takes a number, not {}", quote(key), describe(value.type())));
        is_finite_ = false;
        return 0;
    }
    double number(std::string_view key) { return number(in_[key].value(), key); }
    double number_or(std::string_view key, double fallback) { return has(key) ? number(key) : fallback; }

    Vec place() { return view_.projection.to_picture(Vec{number("x"), number("y")}); }

    /// Zero if the shape is filled.
    double stroke() {
        return has("line_width") ? std::max(view_.projection.pixels(number("line_width")), 1.0) : 0;
    }

    /// Unless it is turned, it has whole pixels, so that tiles leave no seams.
    TurnedRect box() {
        const Area area{{number("x"), number("y")}, {number("w"), number("h")}};
        const double angle = number_or("angle", 0);
        if (angle != 0)
            return {view_.projection.to_picture(area.centre()),
                    view_.projection.pixels(Vec{std::abs(area.size.x), std::abs(area.size.y)}), angle};
        Rect pixels = view_.projection.to_picture(area);
        if (area.size.x != 0) pixels.right = std::max(pixels.right, pixels.left + 1);
        if (area.size.y != 0) pixels.bottom = std::max(pixels.bottom, pixels.top + 1);
        return {vec_of(pixels.corner()) + vec_of(pixels.size()) * 0.5, vec_of(pixels.size())};
    }

    /// Takes [[x, y], ...] or [x, y, ...].
    std::vector<Vec> points(std::size_t least) {
        std::vector<double> numbers;
        for (const json::Value item : in_["points"].value().items()) {
            if (item.type() != json::Type::array) numbers.push_back(number(item, "points"));
            if (item.type() == json::Type::array && item.size() != 2)
                in_.fail("each of 'points' must be [x, y]");
            for (const json::Value half : item.items()) numbers.push_back(number(half, "points"));
        }
        if (numbers.size() % 2 != 0 || numbers.size() < 2 * least || numbers.size() > 2 * kMaxPoints)
            in_.fail(fmt::format(
                "'points' must be an array of {} to the limit of {} pairs, such as [[0, 0], [4, 2]]", least,
                kMaxPoints));
        std::vector<Vec> places;
        for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
            places.push_back(view_.projection.to_picture(Vec{numbers[i], numbers[i + 1]}));
        return places;
    }

    void fill_or_outline(std::span<const Vec> corners) {
        const double width = stroke();
        const Colour colour = read_colour(in_, "color");
        if (!can_paint()) return;
        if (width > 0)
            view_.brush.outline(corners, width, colour);
        else
            view_.brush.polygon(corners, colour);
    }

    void rect() { fill_or_outline(box().corners()); }
    void polygon() { fill_or_outline(points(3)); }

    void circle() {
        const Vec centre = place();
        const double radius = view_.projection.pixels(number("radius"));
        const double width = stroke();
        const Colour colour = read_colour(in_, "color");
        if (!can_paint() || radius <= 0) return;
        if (width > 0)
            view_.brush.ring(centre, radius, width, colour);
        else
            view_.brush.disc(centre, radius, colour);
    }

    void line() {
        const std::vector<Vec> path = points(2);
        const double width = std::max(stroke(), 1.0);
        const Colour colour = read_colour(in_, "color");
        for (std::size_t i = 1; i < path.size() && can_paint(); ++i)
            view_.brush.line(path[i - 1], path[i], width, colour);
    }

    void text() {
        static constexpr std::array<std::string_view, 3> kAligns{"left", "center", "right"};
        Spot corner = spot_of(place());
        const std::string_view words = string("text");
        if (words.size() > kMaxTextBytes)
            in_.fail(fmt::format("'text' is over the limit of {} bytes", kMaxTextBytes));
        const double height = has("size") ? view_.projection.pixels(number("size")) : kTextHeight * view_.dot;
        const int dot = static_cast<int>(std::clamp(std::round(height / kTextHeight), 1.0, 1024.0));
        const auto halves = static_cast<int>(has("align") ? choice("align", kAligns) : 0);
        const Colour colour = read_colour(in_, "color");
        if (!can_paint()) return;
        for (const std::string_view row : split(words, '\n')) {
            view_.brush.text(row, corner - Spot{text_width(row) * dot * halves / 2, 0}, dot, colour);
            corner.y += (kTextHeight + 2) * dot;
        }
    }

    /// The part of an image that a sprite shows.
    Rect source_in(const Image& image) const {
        if (!has("source")) return image.bounds();
        std::vector<int> sides;
        for (const json::Value item : in_["source"].value().items())
            sides.push_back(
                static_cast<int>(std::clamp<std::int64_t>(item.integer().value_or(-1), -1, 1 << 20)));
        const Rect part = sides.size() == 4 ? Rect::at({sides[0], sides[1]}, {sides[2], sides[3]}) : Rect{};
        if (part.empty() || part.clipped(image.bounds()) != part)
            in_.fail(fmt::format("'source' must be [x, y, w, h] in whole pixels, within the image's {} x {}",
                                 image.width(), image.height()));
        return part;
    }

    void sprite() {
        const auto found = named_.find(string("image"));
        if (!in_.ok()) return;
        const SharedImage image = found != named_.end() ? found->second : images_.file(in_["image"]);
        if (!image) return;
        const Rect source = source_in(*image);
        const TurnedRect target = box();
        const double opacity = std::clamp(number_or("opacity", 1), 0.0, 1.0);
        const bool is_mirrored = read_flag(in_, "flip");
        if (can_paint())
            view_.brush.image(*image, source, target, is_mirrored,
                              static_cast<unsigned>(std::lround(opacity * 255)));
    }

    const json::Cursor& in_;
    const FieldView& view_;
    const NamedImages& named_;
    ImageCache& images_;
    bool is_finite_ = true;
};

NamedImages read_named_images(const json::Cursor& answer, ImageCache& images) {
    NamedImages named;
    const std::optional<json::Cursor> all = answer.find_value("images", false);
    if (!all) return named;
    if (all->value().type() != json::Type::object)
        all->fail("'images' must be an object, with a key for each image");
    all->for_each_member([&](std::string_view key, const json::Cursor& image) {
        read_part(
            image, [&] { return fmt::format("images[{}]", quote(key)); },
            [&](const json::Cursor& in) { named[key] = images.embedded(in); });
    });
    return named;
}

/// `still` is the view that shapes have which do not move with the camera.
void paint_shapes(const json::Cursor& shapes, const FieldView& moving, const FieldView& still,
                  const NamedImages& named, ImageCache& images) {
    if (shapes.value().type() != json::Type::array || shapes.value().size() > kMaxShapes)
        shapes.fail(fmt::format("'shapes' must be an array of at most {} objects", kMaxShapes));
    std::size_t index = 0;
    shapes.for_each_item([&](const json::Cursor& shape) {
        const auto name = [&] {
            const std::optional<json::Value> type = shape.value().find("type");
            const std::string word = type ? std::string(type->string().value_or("")) : "";
            return fmt::format("shapes[{}]{}", index, word.empty() ? "" : ", of type " + quote(word));
        };
        read_part(shape, name, [&](const json::Cursor& in) {
            ShapePainter(in, read_flag(in, "fixed") ? still : moving, named, images).paint();
        });
        ++index;
    });
}

}  // namespace

Area paint_answer(const json::Cursor& answer, const Brush& brush, const Layout& layout, const View& view,
                  const std::optional<Area>& field, ImageCache& images) {
    const std::optional<json::Cursor> own_pixels = answer.find_value("pixels", false);
    const std::optional<json::Cursor> shapes = answer.find_value("shapes", false);
    if (!own_pixels && !shapes) answer.fail("an answer to draw needs 'shapes' or 'pixels'");
    SharedImage pixels;
    if (own_pixels)
        read_part(
            *own_pixels, [] { return "pixels"; }, [&](const json::Cursor& in) { pixels = read_image(in); });

    const Area shown = field.value_or(Area{{}, vec_of(pixels ? pixels->size() : view.size)});
    const Projection projection = layout.project(shown, view);
    const Rect ground = projection.to_picture(shown);
    brush.fill(ground, answer.find_value("background", false) ? read_colour(answer, "background") : kGround);
    if (pixels) {
        const Vec size = vec_of(ground.size());
        brush.image(*pixels, pixels->bounds(), {vec_of(ground.corner()) + size * 0.5, size});
    }

    images.start_answer();
    const NamedImages named = read_named_images(answer, images);
    if (shapes)
        paint_shapes(*shapes, {brush, shown, projection, layout.dot},
                     {brush, shown, layout.project(shown, {}), layout.dot}, named, images);
    return shown;
}

}  // namespace redoubt::attach::picture
