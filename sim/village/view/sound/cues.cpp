#include "sim/village/view/sound/cues.hpp"

#include <algorithm>
#include <string_view>

namespace redoubt {
namespace {

struct Files {
    std::string_view stem;
    int variants = 1;
};

constexpr std::array<Files, kCueCount> kFiles{{
    {"music_bgm"},
    {"sound_arrow_fire", 2},
    {"sound_arrow_hit", 3},
    {"sound_axe_fire"},
    {"sound_axe_hit", 3},
    {"sound_shell_fire"},
    {"sound_shell_hit"},
    {"sound_flash"},
    {"sound_impact"},
    {"sound_coin"},
    {"sound_home_hurt"},
    {"sound_place_tower"},
    {"sound_tower_level_up"},
    {"sound_win"},
    {"sound_loss"},
    {"sound_homing_fire"},
    {"sound_instant_fire"},
    {"sound_lobbed_fire"},
    {"sound_pulse_fire"},
    {"sound_poison_hit"},
    {"sound_chain"},
    {"sound_sell_tower"},
    {"sound_bounty"},
}};

}  // namespace

std::string sound_name(Cue cue, int variant) {
    const Files& files = kFiles[static_cast<std::size_t>(cue)];
    std::string name(files.stem);
    if (files.variants > 1) name.append("_").append(std::to_string(variant + 1));
    return name;
}

void for_each_cue(const std::function<void(Cue cue, int variant)>& visit) {
    for (std::size_t index = 0; index < kCueCount; ++index) {
        for (int variant = 0; variant < kFiles[index].variants; ++variant)
            visit(static_cast<Cue>(index), variant);
    }
}

Sounds::Sounds(const std::function<Sound(Cue cue, int variant)>& make) {
    for_each_cue([&](Cue cue, int variant) {
        const Sound& sound = sounds_[static_cast<std::size_t>(cue)].emplace_back(make(cue, variant));
        if (cue != Cue::music) longest_effect_ = std::max<std::int64_t>(longest_effect_, std::ssize(sound));
    });
}

}  // namespace redoubt
