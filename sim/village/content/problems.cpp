#include "sim/village/content/problems.hpp"

#include <fmt/format.h>

namespace redoubt {

void Problems::add(Diagnostic diagnostic) {
    if (count(diagnostic.code)) listed_.push_back(std::move(diagnostic));
}

void Problems::ignore(std::span<const std::string> names) {
    for (const std::string& name : names) ignored_.insert(fold(name));
}

bool Problems::ignores(std::string_view name) const {
    return !ignored_.empty() && ignored_.contains(fold(name));
}

bool Problems::has_room_for(std::string_view code) const {
    const auto found = counts_.find(code);
    return found == counts_.end() || found->second < kMaxPerCode;
}

void Problems::move_to(std::vector<Diagnostic>& diagnostics) && {
    std::multimap<std::pair<int, int>, Diagnostic*> by_position;
    for (Diagnostic& problem : listed_)
        by_position.emplace(std::pair(problem.where.line, problem.where.column), &problem);
    for (const auto& [position, problem] : by_position) diagnostics.push_back(std::move(*problem));
    for (const auto& [code, total] : counts_) {
        if (total <= kMaxPerCode) continue;
        diagnostics.push_back(
            {"too-many-problems",
             fmt::format("only the first {} of {} '{}' problems are listed", kMaxPerCode, total, code),
             {diagnostics.back().where.file},
             Severity::warning});
    }
}

}  // namespace redoubt
