#include "cli/check/findings.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "cli/check/targets.hpp"
#include "cli/legacy/games.hpp"

namespace redoubt::cli {

void Findings::add(std::vector<Diagnostic> problems) {
    std::multimap<std::tuple<std::string, int, int>, Diagnostic*> in_order;
    for (Diagnostic& problem : problems) {
        const Position& where = problem.where;
        const int line = where.line > 0 ? where.line : std::numeric_limits<int>::max();
        in_order.emplace(std::tuple(where.file, line, where.column), &problem);
    }
    for (const auto& [order, problem] : in_order) {
        const Position& where = problem->where;
        if (!seen_.emplace(identity_of(where.file), where.line, where.column, problem->message).second)
            continue;
        if (is_allowed(*problem, allowed_))
            ++hidden_;
        else
            listed_.push_back(std::move(*problem));
    }
}

std::size_t Findings::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(listed_, severity, &Diagnostic::severity));
}

}  // namespace redoubt::cli
