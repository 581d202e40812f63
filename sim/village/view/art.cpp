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

struct Line {
    int number;
    std::vector<std::string_view> words;

    bool is_title() const { return words.front().starts_with('@'); }
};

/// The lines that are neither blank nor comments.
std::vector<Line> lines_of(const EmbeddedFile& file) {
    std::vector<Line> lines;
    int number = 0;
    for (const std::string_view text : split(file.bytes, '\n')) {
        Line line{++number, split_words(text)};
        if (!line.words.empty() && !line.words.front().starts_with('#')) lines.push_back(std::move(line));
    }
    return lines;
}

Diagnostic fault(const EmbeddedFile& file, const Line& line, const char* message) {
    return {"art-syntax", message, {std::string(file.path), line.number}};
}

Result<Palette> parse_palette(const EmbeddedFile& file) {
    Palette palette;
    palette['.'] = Colour{};
    for (const Line& line : lines_of(file)) {
        const std::string_view digits = line.words.size() > 1 ? line.words[1] : "";
        const char* end = digits.data() + digits.size();
        std::uint32_t hex = 0;
        if (line.words[0].size() != 1 || digits.size() != 6 ||
            std::from_chars(&digits.front(), end, hex, 16).ptr != end) {
            return fault(file, line, "expected a letter and six hexadecimal digits");
        }
        palette[static_cast<unsigned char>(line.words[0][0])] = rgb(hex);
    }
    return palette;
}

/// Each row holds one word for each frame.
Result<std::vector<Image>> parse_frames(const EmbeddedFile& file, std::span<const Line> rows,
                                        const Palette& palette) {
    const std::size_t width = rows.front().words.front().size();
    std::vector<Image> frames(rows.front().words.size(),
                              Image({static_cast<int>(width), static_cast<int>(rows.size())}));
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const Line& row = rows[y];
        if (row.words.size() != frames.size())
            return fault(file, row, "the rows differ in their number of frames");
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            if (row.words[frame].size() != width) return fault(file, row, "the frames differ in width");
            for (std::size_t x = 0; x < width; ++x) {
                const auto& colour = palette[static_cast<unsigned char>(row.words[frame][x])];
                if (!colour) return fault(file, row, "a letter is not in the palette");
                frames[frame].pixels()[y * width + x] = *colour;
            }
        }
    }
    return frames;
}

Image with_right_half(const Image& left) {
    const int width = 2 * left.width();
    return painted({width, left.height()},
                   [&](int x, int y) { return left.at(std::min(x, width - 1 - x), y); });
}

Result<> parse_pictures(const EmbeddedFile& file, const Palette& palette, Art& art) {
    const std::vector<Line> lines = lines_of(file);
    for (auto title = lines.begin(); title != lines.end();) {
        const auto next = std::find_if(title + 1, lines.end(), std::mem_fn(&Line::is_title));
        if (!title->is_title() || next == title + 1) return fault(file, *title, "expected @name, then rows");
        REDOUBT_TRY_ASSIGN(std::vector<Image> frames, parse_frames(file, {title + 1, next}, palette));
        if (title->words.back() == "symmetric")
            std::ranges::transform(frames, frames.begin(), with_right_half);
        if (!art.emplace(title->words.front().substr(1), std::move(frames)).second) {
            return fault(file, *title, "another picture has this name");
        }
        title = next;
    }
    return {};
}

}  // namespace

Result<Art> parse_art(std::span<const EmbeddedFile> files) {
    const auto palette_file = std::ranges::find(files, kPaletteFile, &EmbeddedFile::path);
    if (palette_file == files.end()) return Diagnostic{"art-syntax", "there is no palette.txt"};
    REDOUBT_TRY_ASSIGN(const Palette palette, parse_palette(*palette_file));
    Art art;
    for (const EmbeddedFile& file : files) {
        if (file.path != kPaletteFile) REDOUBT_TRY(parse_pictures(file, palette, art));
    }
    return art;
}

}  // namespace redoubt
