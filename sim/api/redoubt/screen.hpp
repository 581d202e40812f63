#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <redoubt/skin.hpp>
#include <redoubt/world.hpp>

namespace redoubt::api {

/// A picture that the caller owns. Each pixel is four bytes: red, green, blue, and 255.
struct Pixels {
    void* first = nullptr;  ///< The top left pixel.
    int width = 0;          ///< The width and the height are each from 1 to 8,192.
    int height = 0;
    std::ptrdiff_t pitch = 0;  ///< Bytes from one row to the next; negative if rows are stored bottom up.
};

struct View {
    std::optional<Point> centre{};  ///< By default, the centre of the map.
    std::optional<double> zoom{};   ///< At most 16; 1 is 48 pixels a tile. By default the whole map fits.
    bool smooth = false;            ///< Draws all that moves at its `smooth_at`, between two ticks.
    bool has_status_bar = true;     ///< Without it, the map takes its room.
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
    std::uint8_t fill = 0;  ///< The opacity of a shape's inside, or of the dark box behind text.
    int width = 2;          ///< The width of the outline, or of one dot of the font: 1 to 64 pixels.
};

/// Draws a world with Redoubt's own art or yours, giving the same pixels as `redoubt shot`.
class Screen {
public:
    /// Keeps this playthrough alive. If you assign another World to `world`, create a new Screen.
    explicit Screen(const World& world);

    /// Takes a copy of the skin's pictures as they are now.
    Screen(const World& world, const GameSkin& skin);

    Screen(Screen&& other) noexcept;
    Screen& operator=(Screen&& other) noexcept;
    ~Screen();

    /// These add a cursor, a range or a menu to the next `draw` only. Text is one line in a dark box, and is
    /// drawn over all shapes. The status bar is drawn over everything.
    void add_box(Point corner, Point opposite, Ink ink = {});
    void add_circle(Point centre, double radius, Ink ink = {});
    void add_text(Spot corner, std::string_view line, Ink ink = {});

    /// The size of the box that `add_text` draws.
    static Size text_size(std::string_view line, Ink ink = {});

    /// Fills every pixel. Fails only if `pixels` or `view` is outside the limits given above.
    Result<> draw(const Pixels& pixels, const View& view = {});

    /// Convert between pixels and tiles, as in the latest `draw`, or before any in a default 1280 x 720 view.
    Point point_at(Spot spot) const;
    Spot spot_of(Point point) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt::api
