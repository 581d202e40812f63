#include "sim/village/view/art.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "core/gfx/transform.hpp"
#include "core/io/text.hpp"

namespace redoubt {
namespace {

constexpr std::string_view kPaletteFile = "palette.txt";

using Palette = std::array<std::optional<Colour>, 256>;

/// The words of a line.
using Line = std::vector<std::string_view>;

bool is_title(const Line& line) { return line.front().starts_with('@'); }

/// The lines that are neither blank nor comments.
std::vector<Line> lines_of(std::string_view text) {
    std::vector<Line> lines;
    std::ranges::transform(split(text, '\n'), std::back_inserter(lines), split_words);
    std::erase_if(lines, [](const Line& line) { return line.empty() || line.front().starts_with('#'); });
    return lines;
}

/// Each line holds a letter and six hexadecimal digits.
Palette parse_palette(std::string_view text) {
    Palette palette;
    palette['.'] = Colour{};
    for (const Line& line : lines_of(text)) {
        REDOUBT_ASSERT(line.size() > 1 && line[0].size() == 1 && line[1].size() == 6);
        std::uint32_t hex = 0;
        const char* end = std::from_chars(&line[1].front(), &line[1].back() + 1, hex, 16).ptr;
        REDOUBT_ASSERT(end == &line[1].back() + 1);
        palette[static_cast<unsigned char>(line[0][0])] = rgb(hex);
    }
    return palette;
}

/// Each row holds one word for each frame.
std::vector<Image> parse_frames(std::span<const Line> rows, const Palette& palette) {
    const Size size{static_cast<int>(rows[0][0].size()), static_cast<int>(rows.size())};
    std::vector<Image> frames(rows[0].size());
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        frames[frame] = painted(size, [&](int x, int y) {
            REDOUBT_ASSERT(rows[y].size() == frames.size() && std::ssize(rows[y][frame]) == size.width);
            const std::optional<Colour>& colour = palette[static_cast<unsigned char>(rows[y][frame][x])];
            REDOUBT_ASSERT(colour.has_value());
            return *colour;
        });
    }
    return frames;
}

Image with_right_half(const Image& left) {
    const int width = 2 * left.width();
    return painted({width, left.height()},
                   [&](int x, int y) { return left.at(std::min(x, width - 1 - x), y); });
}

void add_pictures(std::string_view text, const Palette& palette, Art& art) {
    const std::vector<Line> lines = lines_of(text);
    for (auto title = lines.begin(); title != lines.end();) {
        const auto next = std::find_if(title + 1, lines.end(), is_title);
        REDOUBT_ASSERT(is_title(*title) && next != title + 1);
        std::vector<Image> frames = parse_frames({title + 1, next}, palette);
        if (title->back() == "symmetric") std::ranges::transform(frames, frames.begin(), with_right_half);
        const bool is_new_name = art.emplace(title->front().substr(1), std::move(frames)).second;
        REDOUBT_ASSERT(is_new_name);
        title = next;
    }
}

}  // namespace

Art parse_art(std::span<const EmbeddedFile> files) {
    const Palette palette = parse_palette(embedded_bytes(files, kPaletteFile));
    Art art;
    for (const EmbeddedFile& file : files) {
        if (file.path != kPaletteFile) add_pictures(file.bytes, palette, art);
    }
    return art;
}

}  // namespace redoubt
