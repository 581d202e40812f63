#include "core/debug/build.hpp"

namespace redoubt {

std::string_view build_name() { return REDOUBT_BUILD_NAME; }

}  // namespace redoubt
