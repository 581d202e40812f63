#pragma once

#include <string_view>

namespace redoubt {

/// The version, compiler and processor of this build, such as "0.1.0 gcc-12.2.0 x86_64".
std::string_view build_name();

}  // namespace redoubt
