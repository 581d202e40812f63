#pragma once

#include "sim/interface/inspector.hpp"

namespace redoubt {

const Inspector& village_inspector();

}  // namespace redoubt
