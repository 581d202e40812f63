#include "core/debug/console/style.hpp"

#include <array>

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

}  // namespace

Style Style::of(int descriptor) {
    if (isatty(descriptor) == 0 || !environment("NO_COLOR").empty() || environment("TERM") == "dumb")
        return {};
    const std::string promise = environment("COLORTERM");
    return {promise == "truecolor" || promise == "24bit" ? Colours::full : Colours::palette};
}

std::string Style::paint(Ink ink, std::string_view text) const {
    if (colours == Colours::none || text.empty()) return std::string(text);
    constexpr std::array kCodes = {1, 2, 7, 31, 32, 33, 36};
    return fmt::format("\x1b[{}m{}{}", kCodes[static_cast<std::size_t>(ink)], text, reset());
}

std::string Style::foreground(Colour colour) const { return choose(38, colour, colours); }
std::string Style::background(Colour colour) const { return choose(48, colour, colours); }
std::string_view Style::reset() const { return colours == Colours::none ? "" : "\x1b[0m"; }

}  // namespace redoubt::console
