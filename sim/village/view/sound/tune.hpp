#pragma once

#include "core/audio/sound.hpp"

namespace redoubt {

/// Our music: a quiet waltz of sixteen bars that loops without a seam.
Sound own_tune();

}  // namespace redoubt
