#include "core/debug/console/style.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "core/io/environment.hpp"

namespace redoubt::console {
namespace {

/// The nearest of xterm's 6 x 6 x 6 colours and 24 greys. The first 16 vary with the theme.
int palette_index(Colour colour) {
    const auto step = [](int channel) { return channel < 48 ? 0 : std::max(1, (channel - 35) / 40); };
    const auto level = [&](int channel) { return step(channel) == 0 ? 0 : 55 + 40 * step(channel); };
    const auto distance = [&](int r, int g, int b) {
        const auto square = [](int x) { return x * x; };
        return square(r - colour.r) + square(g - colour.g) + square(b - colour.b);
    };
    const int shade = std::clamp(((colour.r + colour.g + colour.b) / 3 - 3) / 10, 0, 23);
    const int grey = 8 + 10 * shade;
    if (distance(grey, grey, grey) < distance(level(colour.r), level(colour.g), level(colour.b)))
        return 232 + shade;
    return 16 + 36 * step(colour.r) + 6 * step(colour.g) + step(colour.b);
}

std::string choose(int layer, Colour colour, Colours colours) {
    if (colours == Colours::none) return {};
    if (colours == Colours::palette) return fmt::format("\x1b[{};5;{}m", layer, palette_index(colour));
    return fmt::format("\x1b[{};2;{};{};{}m", layer, colour.r, colour.g, colour.b);
}

Size fitted(Size picture, Size room) {
    const auto scaled = [](std::int64_t length, int to, int from) {
        return std::max(1, static_cast<int>((length * to + from / 2) / from));
    };
    if (std::int64_t{picture.width} * room.height > std::int64_t{picture.height} * room.width)
        return {room.width, scaled(picture.height, room.width, picture.width)};
    return {scaled(picture.width, room.height, picture.height), room.height};
}

/// The pixel at `spot` of the image scaled to `size`: the mean of those that it covers, over black.
Colour sample(const Image& image, Size size, Spot spot) {
    const auto covered = [](std::int64_t index, int from, int to) {
        const auto first = static_cast<int>(index * from / to);
        return std::pair(first, std::max(first + 1, static_cast<int>((index + 1) * from / to)));
    };
    const auto [left, right] = covered(spot.x, image.width(), size.width);
    const auto [top, bottom] = covered(spot.y, image.height(), size.height);
    std::int64_t r = 0;
    std::int64_t g = 0;
    std::int64_t b = 0;
    for_each_spot({left, top, right, bottom}, [&](int x, int y) {
        const Colour pixel = image.at(x, y);
        r += pixel.r;
        g += pixel.g;
        b += pixel.b;
    });
    const std::int64_t count = Size{right - left, bottom - top}.area();
    const auto mean = [&](std::int64_t sum) { return static_cast<std::uint8_t>((sum + count / 2) / count); };
    return {mean(r), mean(g), mean(b), 255};
}

char shade(Colour upper, Colour lower) {
    constexpr std::string_view kRamp = " .:-=+*#%@";
    const auto brightness = [](Colour colour) {
        return (54U * colour.r + 183U * colour.g + 19U * colour.b) / 256;
    };
    return kRamp[(brightness(upper) + brightness(lower)) * kRamp.size() / 512];
}

/// The rows of pixels `y` and `y + 1`, if there is one.
std::string line_of(const Image& image, Size size, int y, Style style) {
    const bool has_lower = y + 1 < size.height;
    std::string line;
    std::string foreground;
    std::string background;
    const auto change = [&](std::string& current, std::string next) {
        if (next != current) line += next;
        current = std::move(next);
    };
    for (int x = 0; x < size.width; ++x) {
        const Colour upper = sample(image, size, {x, y});
        const Colour lower = has_lower ? sample(image, size, {x, y + 1}) : upper;
        if (style.colours == Colours::none) {
            line += shade(upper, lower);
            continue;
        }
        change(foreground, style.foreground(upper));
        if (has_lower) change(background, style.background(lower));
        line += "▀";
    }
    return line += style.reset();
}

}  // namespace

Style Style::of(int descriptor) {
    if (isatty(descriptor) == 0 || !environment("NO_COLOR").empty() || environment("TERM") == "dumb")
        return {};
    const std::string promise = environment("COLORTERM");
    return {promise == "truecolor" || promise == "24bit" ? Colours::full : Colours::palette};
}

std::string Style::paint(Ink ink, std::string_view text) const {
    if (colours == Colours::none || text.empty()) return std::string(text);
    constexpr std::array kCodes = {"1", "2", "7", "31", "32", "33", "36", "1;31", "1;32"};
    return fmt::format("\x1b[{}m{}{}", kCodes[static_cast<std::size_t>(ink)], text, reset());
}

std::string Style::foreground(Colour colour) const { return choose(38, colour, colours); }
std::string Style::background(Colour colour) const { return choose(48, colour, colours); }
std::string_view Style::reset() const { return colours == Colours::none ? "" : "\x1b[0m"; }

std::string terminal_picture(const Image& image, Size cells, Style style) {
    if (image.bounds().empty() || cells.width <= 0 || cells.height <= 0) return {};
    const Size size = fitted(image.size(), {cells.width, 2 * cells.height});
    std::string text;
    for (int y = 0; y < size.height; y += 2) {
        if (y > 0) text += '\n';
        text += line_of(image, size, y, style);
    }
    return text;
}

}  // namespace redoubt::console
