#pragma once

#include <histedit.h>

#include "core/debug/late_binding.hpp"

namespace redoubt::console {

// clang-format off
#define REDOUBT_LIBEDIT_FUNCTIONS(X)                                                                  \
    X(el_init) X(el_end) X(el_set) X(el_get) X(el_gets) X(el_line) X(el_insertstr) X(el_resize)       \
    X(el_wset) X(el_source) X(history_init) X(history_end) X(history)
// clang-format on

/// The functions of libedit that we call, under their own names.
struct Libedit {
    REDOUBT_LIBEDIT_FUNCTIONS(REDOUBT_DECLARE_FUNCTION)
};

/// Opens the library at the first call, so that no other command pays for it. Null if it is not installed.
const Libedit* libedit();

}  // namespace redoubt::console
