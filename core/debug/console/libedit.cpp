#include "core/debug/console/libedit.hpp"

#include <optional>

#include <dlfcn.h>

namespace redoubt::console {
namespace {

std::optional<Libedit> open_libedit() {
    // Debian numbers it 2, and its authors 0.
    void* library = dlopen("libedit.so.2", RTLD_NOW);
    if (library == nullptr) library = dlopen("libedit.so.0", RTLD_NOW);
    if (library == nullptr) return std::nullopt;
    Libedit edit{};
#define REDOUBT_BIND(name) \
    if (!bind_function(library, #name, edit.name)) return std::nullopt;
    REDOUBT_LIBEDIT_FUNCTIONS(REDOUBT_BIND)
#undef REDOUBT_BIND
    return edit;
}

}  // namespace

const Libedit* libedit() {
    static const std::optional<Libedit> opened = open_libedit();
    return opened ? &*opened : nullptr;
}

}  // namespace redoubt::console
