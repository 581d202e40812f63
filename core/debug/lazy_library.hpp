#pragma once

#include <dlfcn.h>

/// A function of the library that `dlopen` gave, looked up at its first call. Few commands need such a
/// library, and to link it would slow the start of all.
#define REDOUBT_LAZY(library, function)                                                               \
    [] {                                                                                              \
        static const auto found = reinterpret_cast<decltype(&(function))>(dlsym(library, #function)); \
        return found;                                                                                 \
    }()
