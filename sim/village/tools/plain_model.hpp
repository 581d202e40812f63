#pragma once

#include "sim/interface/reference_model.hpp"

namespace redoubt {

/// The rules of sim/village/reference.
const ReferenceModel& village_plain_model();

}  // namespace redoubt
