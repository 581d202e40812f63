#pragma once

#include <cstdlib>
#include <string>

namespace redoubt {

/// The value of an environment variable. One that is not set reads as empty.
inline std::string environment(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace redoubt
