#pragma once

#include <string>

#include "sim/interface/value.hpp"

namespace redoubt {

/// A field in which two states differ. An entity that only one has is listed once, by its id, with null for
/// the other.
struct Difference {
    std::string path;  ///< Such as "enemies[37].hp".
    Value a{};
    Value b{};

    static void fields(auto& self, auto&& field) {
        field("path", self.path);
        field("a", self.a);
        field("b", self.b);
    }
};

}  // namespace redoubt
