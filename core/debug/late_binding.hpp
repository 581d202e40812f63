#pragma once

#include <dlfcn.h>

// For libraries that are opened on demand, so that start-up does not pay for them.

/// Declares a member that points to a library's function, under that function's own name.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is being declared.
#define REDOUBT_DECLARE_FUNCTION(name) decltype(&::name) name;

namespace redoubt {

/// Points `function` at the function of that name in a library from `dlopen`. False if it has none.
template <class Function>
bool bind_function(void* library, const char* name, Function*& function) {
    function = reinterpret_cast<Function*>(dlsym(library, name));
    return function != nullptr;
}

}  // namespace redoubt
