#pragma once

#include "core/io/result.hpp"
#include "sim/village/skin/files.hpp"
#include "sim/village/view/sound/cues.hpp"

namespace redoubt {

/// The earlier counts.
inline constexpr std::array<std::string_view, 2> kSoundExtensions{".wav", ".mp3"};

/// Our own sounds, with each replaced for which `files` has a good .wav or .mp3. An effect is cut to ten
/// seconds, and the music to five minutes.
Sounds load_sounds(SkinFiles& files);

/// Gathers the warnings that loading them would give. Fails if there is a sound file, but no media module.
Result<> check_sounds(SkinFiles& files);

}  // namespace redoubt
