#include "sim/content/problems.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

namespace redoubt {

void Problems::add(Diagnostic diagnostic) {
    if (count(diagnostic.code)) listed_.push_back(std::move(diagnostic));
}

bool Problems::has_room_for(std::string_view code) const {
    const auto found = counts_.find(code);
    return found == counts_.end() || found->second < kMaxPerCode;
}

void Problems::move_to(std::vector<Diagnostic>& diagnostics) && {
    std::ranges::stable_sort(listed_, {},
                             [](const Diagnostic& d) { return std::pair(d.where.line, d.where.column); });
    for (const auto& [code, total] : counts_) {
        if (total <= kMaxPerCode) continue;
        listed_.push_back(
            {"too-many-problems",
             fmt::format("only the first {} of {} '{}' problems are listed", kMaxPerCode, total, code),
             {listed_.front().where.file},
             Severity::warning});
    }
    std::ranges::move(listed_, std::back_inserter(diagnostics));
}

bool Problems::count(std::string_view code) {
    auto found = counts_.find(code);
    if (found == counts_.end()) found = counts_.emplace(code, 0).first;
    return ++found->second <= kMaxPerCode;
}

}  // namespace redoubt
