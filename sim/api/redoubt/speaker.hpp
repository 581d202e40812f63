#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <redoubt/skin.hpp>
#include <redoubt/world.hpp>

namespace redoubt::api {

/// Mixes a world's music and effects, from Redoubt's own sounds or yours.
class Speaker {
public:
    static constexpr int kSampleRate = 48'000;
    static constexpr int kChannels = 2;

    /// Keeps this playthrough alive. If you assign another World to `world`, create a new Speaker.
    explicit Speaker(const World& world);

    /// Takes a copy of the skin's sounds as they are now.
    Speaker(const World& world, const GameSkin& skin);

    Speaker(Speaker&& other) noexcept;
    Speaker& operator=(Speaker&& other) noexcept;
    ~Speaker();

    /// Fills `samples` with interleaved stereo. The sounds of events since the last call start with the first
    /// sample, so ask for as much as your device needs, whether or not the world is stepping.
    void mix(std::span<std::int16_t> samples);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt::api
