#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace redoubt {

enum class Outcome : std::uint8_t { running, won, lost };

constexpr std::array<std::string_view, 3> names_of(Outcome /*any*/) { return {"running", "won", "lost"}; }

constexpr std::string_view to_string(Outcome outcome) {
    return names_of(outcome)[static_cast<std::size_t>(outcome)];
}

}  // namespace redoubt
