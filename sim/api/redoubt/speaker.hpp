#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <redoubt/world.hpp>

namespace redoubt::api {

/// Mixes a world's music and effects, from Redoubt's own sounds.
class Speaker {
public:
    static constexpr int kSampleRate = 48'000;
    static constexpr int kChannels = 2;

    /// It stays with this play and keeps it alive, so a World that is assigned another needs a new Speaker.
    explicit Speaker(const World& world);
    Speaker(Speaker&& other) noexcept;
    Speaker& operator=(Speaker&& other) noexcept;
    ~Speaker();

    /// Fills `samples` with the next sound, left and right in turn. What the world has done since the last
    /// call starts to sound at its beginning, so ask for as much as your device needs, whether or not the
    /// world is stepping.
    void mix(std::span<std::int16_t> samples);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt::api
