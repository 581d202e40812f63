#include "sim/api/skin.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "core/gfx/transform.hpp"
#include "core/io/text.hpp"
#include "sim/api/parts.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt::api {
namespace {

constexpr int kLowestSampleRate = 1000;
constexpr int kHighestSampleRate = 384'000;

/// The place among `names` of the one that is meant.
Result<std::size_t> find_resource(std::string_view what, const std::vector<std::string>& names,
                                  std::string_view name) {
    const std::vector<std::string_view> known(names.begin(), names.end());
    const auto exact = std::ranges::find(known, name);
    if (exact != known.end()) return static_cast<std::size_t>(exact - known.begin());
    if (const std::optional<std::size_t> index = KindIndex(known).find(name)) return *index;
    // A name often comes straight from a file's.
    const std::string stem = canonical_name(name.substr(0, name.find('.')));
    return Error{"misnamed-resource",
                 fmt::format("this game uses no {} {}{}", what, redoubt::quote(name), suggest(stem, known))};
}

Image to_image(const GameSkin::Picture& picture, std::ptrdiff_t pitch) {
    return painted({picture.width, picture.height}, [&](int x, int y) {
        const std::uint8_t* pixel =
            static_cast<const std::uint8_t*>(picture.first) + y * pitch + std::ptrdiff_t{4} * x;
        return Colour{pixel[0], pixel[1], pixel[2], 255}.faded(pixel[3]);
    });
}

/// In stereo at the mixer's rate.
redoubt::Sound to_sound(const GameSkin::Sound& sound) {
    const std::int64_t length = std::ssize(sound.samples) / sound.channels;
    // The mixer takes no empty sound.
    if (length == 0) return redoubt::Sound(1);
    redoubt::Sound resampled(ceil_div(length * kSampleRate, sound.sample_rate));
    for (std::int64_t i = 0; i < std::ssize(resampled); ++i) {
        const std::int64_t before = i * sound.sample_rate / kSampleRate;
        const std::int64_t after = std::min(before + 1, length - 1);
        const std::int64_t part = i * sound.sample_rate % kSampleRate;
        const auto level = [&](int channel) {
            const int from = sound.samples[before * sound.channels + channel];
            const int to = sound.samples[after * sound.channels + channel];
            return static_cast<std::int16_t>(from + (to - from) * part / kSampleRate);
        };
        resampled[i] = {level(0), level(sound.channels - 1)};
    }
    return resampled;
}

}  // namespace

Skin GameSkin::Parts::art_for(const redoubt::Game& game) const {
    Skin skin = own_skin(game);
    skin.particles = own_particles();
    for (const SkinPicture& layout : layouts_for(game)) {
        const auto found = pictures.find(layout.stem);
        // In another game the same name may stand for another layout.
        if (found != pictures.end() && grid_of(layout, found->second.size()))
            put_picture(skin, layout, found->second);
    }
    return skin;
}

Sounds GameSkin::Parts::all_sounds() const {
    return Sounds([&](Cue cue, int variant) {
        const auto found = sounds.find(sound_name(cue, variant));
        return found == sounds.end() ? own_sound(cue, variant) : found->second;
    });
}

GameSkin::GameSkin(const Game& game) : parts_(std::make_unique<Parts>()) {
    parts_->layouts = layouts_for(*game.parts_->game);
}
GameSkin::GameSkin(GameSkin&& other) noexcept = default;
GameSkin& GameSkin::operator=(GameSkin&& other) noexcept = default;
GameSkin::~GameSkin() = default;

std::vector<std::string> GameSkin::picture_names() const {
    std::vector<std::string> names(parts_->layouts.size());
    std::ranges::transform(parts_->layouts, names.begin(), &SkinPicture::stem);
    return names;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): later they may depend on the game.
std::vector<std::string> GameSkin::sound_names() const {
    std::vector<std::string> names;
    for_each_cue([&](Cue cue, int variant) { names.push_back(sound_name(cue, variant)); });
    return names;
}

Result<> GameSkin::set_picture(std::string_view name, const Picture& picture) {
    const Result<std::size_t> index = find_resource("picture", picture_names(), name);
    if (!index) return index.error();
    const SkinPicture& layout = parts_->layouts[*index];
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{4} * picture.width;
    const std::ptrdiff_t pitch = picture.pitch == 0 ? row_bytes : picture.pitch;
    if (picture.first == nullptr || picture.width < 1 || picture.height < 1 || std::abs(pitch) < row_bytes)
        return Error{
            "usage",
            "a Picture needs non-null pixels, sides of at least 1, and a pitch of 0 or at least 4 x width",
            layout.stem};
    if (const auto grid = grid_of(layout, {picture.width, picture.height}); !grid)
        return Error{grid.error().code, grid.error().message, layout.stem};
    parts_->pictures[layout.stem] = to_image(picture, pitch);
    return {};
}

Result<> GameSkin::set_sound(std::string_view name, const Sound& sound) {
    const std::vector<std::string> names = sound_names();
    const Result<std::size_t> index = find_resource("sound", names, name);
    if (!index) return index.error();
    const std::string& stem = names[*index];
    if (sound.channels < 1 || sound.channels > 2 || std::ssize(sound.samples) % sound.channels != 0 ||
        sound.sample_rate < kLowestSampleRate || sound.sample_rate > kHighestSampleRate)
        return Error{"usage",
                     "a Sound needs 1 or 2 channels of equal length, and a sample rate from 1000 to 384000",
                     stem};
    const int most_seconds = stem == sound_name(Cue::music, 0) ? kMaxMusicSeconds : kMaxEffectSeconds;
    if (std::ssize(sound.samples) / sound.channels > std::int64_t{most_seconds} * sound.sample_rate)
        return Error{"bad-resource",
                     fmt::format("the sound is longer than its limit of {} seconds", most_seconds), stem};
    parts_->sounds[stem] = to_sound(sound);
    return {};
}

}  // namespace redoubt::api
