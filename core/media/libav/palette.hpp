#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/gfx/image.hpp"

namespace redoubt::libav {

/// How many pixels have each colour, in bounded memory.
class ColourCounts {
public:
    void add(const Image& image);
    bool empty() const { return counts_.empty(); }

    /// At most 256 colours to stand for those counted: the very same ones, if there are no more.
    std::vector<Colour> choose_palette() const;

private:
    std::unordered_map<std::uint32_t, std::int64_t> counts_;
};

/// Finds the nearest of some colours. There is no dither: it would crawl, and spoil what frames share.
class Palette {
public:
    Palette() = default;
    explicit Palette(std::vector<Colour> colours);

    std::span<const Colour> colours() const { return colours_; }

    std::uint8_t index_of(Colour colour) {
        const auto key = static_cast<std::uint32_t>(colour.r << 16 | colour.g << 8 | colour.b);
        Answer& answer = answers_[(key * 0x9e3779b1U) >> (32 - kAnswerBits)];
        if (answer.key != key) answer = {key, search(colour)};
        return answer.index;
    }

private:
    static constexpr int kAnswerBits = 15;

    struct Answer {
        std::uint32_t key = ~0U;
        std::uint8_t index = 0;
    };

    std::uint8_t search(Colour colour) const;

    std::vector<Colour> colours_;
    std::vector<Answer> answers_;
};

}  // namespace redoubt::libav
