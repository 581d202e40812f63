#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/interface/overrides.hpp"
#include "sim/interface/view.hpp"

namespace redoubt {

/// What the pictures of a play are to show.
struct PictureOptions {
    std::optional<Size> size{};
    std::optional<Point> centre{};
    std::optional<Millionths> zoom{};
    std::optional<std::int64_t> follow{};  ///< The id of an entity, or Graphics::kHero.
    std::vector<std::string> overlays{};   ///< Each a list such as "ranges,ids".
    std::optional<std::string> skin{};
    std::optional<std::string> resources_of{};  ///< The game whose own art and sounds count, if any.
    AllowedCodes allowed{};                     ///< The warnings about those that are not wanted.
};

}  // namespace redoubt
