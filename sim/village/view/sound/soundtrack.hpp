#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/audio/mixer.hpp"
#include "sim/interface/view.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"
#include "sim/village/view/sound/cues.hpp"

namespace redoubt {

/// The sound of a play from some tick on. The pace moves the starts of sounds, and never their pitch.
class Soundtrack {
public:
    /// The first sample is at `start`. The game must outlive it.
    Soundtrack(const Game& game, Sounds sounds, Tick start, Pace pace = {});
    Soundtrack(const Soundtrack&) = delete;
    Soundtrack& operator=(const Soundtrack&) = delete;

    /// No sound from before this tick lasts until the start.
    Tick earliest_audible() const;

    /// Takes in a world's recent events, of which those up to the last call's tick are passed over. So that
    /// none is missed, calls are at most kEventMemory apart.
    void hear(const Globals& globals, std::span<const Event> recent);

    /// The same for a world that keeps a time of its own, at any intervals. The first new tick is heard at
    /// the next sample, and of a long gap only the end.
    void hear_live(const Globals& globals, std::span<const Event> recent);

    /// Gives the next samples, whose ticks must have been heard.
    void render(std::span<Sample> out);

private:
    /// The events of one tick that have one cue, and make one sound.
    struct EventGroup {
        std::int64_t count = 0;
        Length sum_of_x{};
        Id first = Id::none;
    };

    void hear_tick(std::span<const Event> events);
    void play(Cue cue, Tick tick, const EventGroup& group);
    std::int64_t sample_of(Tick tick) const;

    const Game& game_;
    Sounds sounds_;
    Tick start_;
    Pace pace_;
    Mixer mixer_;
    std::int64_t rendered_ = 0;
    std::int64_t delay_ = 0;  ///< In samples, by which live ticks have come late.
    std::optional<Tick> heard_;
    std::size_t heard_events_ = 0;  ///< Of that tick, if it was heard live.
    std::array<std::optional<std::int64_t>, kCueCount> latest_starts_{};
};

}  // namespace redoubt
