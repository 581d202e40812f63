#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/audio/sound.hpp"

namespace redoubt {

/// What there is to hear. Some cues have several variants, so that they do not grow monotonous.
enum class Cue : std::uint8_t {
    music,
    arrow_fire,
    arrow_hit,
    axe_fire,
    axe_hit,
    shell_fire,
    shell_hit,
    flash,
    impact,
    coin,
    home_hurt,
    place_tower,
    tower_level_up,
    win,
    loss,
    homing_fire,
    instant_fire,
    lobbed_fire,
    pulse_fire,
    poison_hit,
    chain,
    sell_tower,
    bounty,
};
inline constexpr std::size_t kCueCount = static_cast<std::size_t>(Cue::bounty) + 1;

/// The name of a variant's file without its extension, such as "sound_axe_hit_1" for variant 0.
std::string sound_name(Cue cue, int variant);

void for_each_cue(const std::function<void(Cue cue, int variant)>& visit);

/// A sound for each variant of each cue.
class Sounds {
public:
    explicit Sounds(const std::function<Sound(Cue cue, int variant)>& make);

    const std::vector<Sound>& variants(Cue cue) const { return sounds_[static_cast<std::size_t>(cue)]; }

    /// In samples. The music does not count.
    std::int64_t longest_effect() const { return longest_effect_; }

private:
    std::array<std::vector<Sound>, kCueCount> sounds_;
    std::int64_t longest_effect_ = 0;
};

/// Synthesizes our own sound for a variant of a cue.
Sound own_sound(Cue cue, int variant);

}  // namespace redoubt
