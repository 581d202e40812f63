#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/legacy/field.hpp"

namespace redoubt::inline legacy {

/// A field in which two states differ. An entity that only one has is listed once, by its id.
struct RawDifference {
    std::string path;  ///< Such as "enemies[37].hp".
    std::optional<FieldValue> a;
    std::optional<FieldValue> b;
};

/// The first `limit` differences, in the order of the lists of fields.
std::vector<RawDifference> differences(const State& a, const State& b, std::size_t limit);

}  // namespace redoubt::inline legacy
