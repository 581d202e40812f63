#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <redoubt/game.hpp>
#include <redoubt/result.hpp>

namespace redoubt::api {

/// Your own pictures and sounds for a Screen and a Speaker, by the names and layouts of a skin's files. You
/// decode them, and each is copied. Whatever you do not set stays Redoubt's own.
///
/// One skin serves any number of worlds, also of other games, where the kinds of the same names wear it.
class GameSkin {
public:
    /// Each pixel is four bytes: red, green, blue and alpha, not premultiplied, as in a PNG.
    struct Picture {
        const void* first = nullptr;  ///< The top left pixel.
        int width = 0;
        int height = 0;
        std::ptrdiff_t pitch = 0;  ///< Bytes from one row to the next, which may be negative. 0 is 4 x width.
    };

    struct Sound {
        std::span<const std::int16_t> samples{};  ///< Interleaved if it is stereo. None is silence.
        int channels = 2;                         ///< 1 or 2.
        int sample_rate = 48'000;  ///< From 1,000 to 384,000. Any other than 48,000 is resampled linearly.
    };

    explicit GameSkin(const Game& game);
    GameSkin(GameSkin&& other) noexcept;
    GameSkin& operator=(GameSkin&& other) noexcept;
    ~GameSkin();

    /// All that this game can use, such as "enemy_slime" and "music_bgm": the files to look for.
    std::vector<std::string> picture_names() const;
    std::vector<std::string> sound_names() const;

    /// A name has no extension, and may be spelled as freely as a kind. The error is "misnamed-resource" for
    /// a name that is not listed above, "bad-resource" for a wrong size or length, and "usage" for a struct
    /// that makes no sense. The skin then stays as it was.
    Result<> set_picture(std::string_view name, const Picture& picture);
    Result<> set_sound(std::string_view name, const Sound& sound);

private:
    friend class Screen;
    friend class Speaker;
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt::api
