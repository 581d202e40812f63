#pragma once

#include <dlfcn.h>

namespace redoubt {

/// A shared library that few commands need, and which would slow the start of all if it were linked. A struct
/// derives from this, and names the functions that it needs with REDOUBT_IMPORT.
struct LazyLibrary {
    explicit LazyLibrary(const char* file) : handle(dlopen(file, RTLD_NOW)) {}

    void* const handle;  ///< Null if it is not installed. It is never closed.
};

}  // namespace redoubt

#define REDOUBT_IMPORT(name) \
    decltype(&::name) name = reinterpret_cast<decltype(&::name)>(dlsym(handle, #name))
