#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/debug/stack.hpp"
#include "core/memory/tracker/sites.hpp"

namespace redoubt::cli {

/// Puts names to stacks of this process.
class Places {
public:
    /// Looks up all their addresses at once.
    explicit Places(std::span<const memory::Stack* const> stacks);

    /// The calls of one of them, innermost first.
    /// The standard library's are left out, and so are those that led to the measurement.
    std::vector<SourcePlace> of(const memory::Stack& stack) const;

    /// "function (file:line)" for the innermost of those.
    std::string describe(const memory::Stack& stack) const;

private:
    std::map<std::uintptr_t, std::vector<SourcePlace>> places_;
};

}  // namespace redoubt::cli
