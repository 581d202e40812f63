#pragma once

#include "sim/interface/instrumentation.hpp"

namespace redoubt {

const Instrumentation& village_instrumentation();

}  // namespace redoubt
