#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <redoubt/world.hpp>

namespace redoubt::api {

/// A picture that the caller owns. Each pixel is four bytes: red, green, blue, and 255.
struct Pixels {
    void* first = nullptr;
    int width = 0;  ///< Each side from 1 to 8,192.
    int height = 0;
    std::ptrdiff_t pitch = 0;  ///< The bytes from a row to the next, negative if they are stored bottom up.
};

struct View {
    std::optional<Point> centre{};  ///< By default the map's.
    std::optional<double> zoom{};   ///< 1 is 48 pixels a tile, and at most 16. By default the whole map fits.
};

/// A position in a picture, in pixels from its top left.
struct Spot {
    int x = 0;
    int y = 0;

    bool operator==(const Spot&) const = default;
};

/// In pixels.
struct Size {
    int width = 0;
    int height = 0;
};

/// How a shape is drawn over the game.
struct Ink {
    std::uint32_t rgb = 0xffffff;
    std::uint8_t fill = 0;  ///< The opacity of its inside, or of the dark plate behind text.
    int width = 2;          ///< In pixels, from 1 to 64: of its outline, or of a dot of text.
};

/// Draws a world with Redoubt's own art, to the same pixels as `redoubt shot`.
class Screen {
public:
    /// It stays with this play and keeps it alive, so a World that is assigned another needs a new Screen.
    explicit Screen(const World& world);
    Screen(Screen&& other) noexcept;
    Screen& operator=(Screen&& other) noexcept;
    ~Screen();

    /// These add to the next picture alone: a cursor, a range or a menu. Text is one line, on a plate, over
    /// all shapes. The status bar covers them all.
    void add_box(Point corner, Point opposite, Ink ink = {});
    void add_circle(Point centre, double radius, Ink ink = {});
    void add_text(Spot corner, std::string_view line, Ink ink = {});

    /// That of the plate.
    static Size text_size(std::string_view line, Ink ink = {});

    /// Fills every pixel. Fails only for pixels or a view that are not as described.
    Result<> draw(const Pixels& pixels, const View& view = {});

    /// Between the map and the latest picture, or before that a default view of 1280 x 720.
    Point point_at(Spot spot) const;
    Spot spot_of(Point point) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt::api
