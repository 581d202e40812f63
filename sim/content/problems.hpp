#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/io/diagnostic.hpp"

namespace redoubt {

/// Collects what is wrong with one file. It lists only so many problems of each code, so that a mistake made
/// a million times neither takes long nor hides the others.
class Problems {
public:
    static constexpr int kMaxPerCode = 100;

    /// `place` is anything with a `position()`, which is called only if the problem will be listed.
    void error(std::string_view code, const auto& place, std::string message) {
        if (count(code)) listed_.push_back({std::string(code), std::move(message), place.position()});
    }
    void warning(std::string_view code, const auto& place, std::string message) {
        if (count(code))
            listed_.push_back({std::string(code), std::move(message), place.position(), Severity::warning});
    }
    void add(Diagnostic diagnostic);

    bool has(std::string_view code) const { return counts_.contains(code); }

    /// Whether one more problem of this code would be listed, and so deserves a costly message.
    bool has_room_for(std::string_view code) const;

    /// Appends the problems in the order of their positions, then a note on those that were left out.
    void move_to(std::vector<Diagnostic>& diagnostics) &&;

private:
    /// Counts a problem, and says whether to list it.
    bool count(std::string_view code);

    std::vector<Diagnostic> listed_;
    std::map<std::string, int, std::less<>> counts_;
};

}  // namespace redoubt
