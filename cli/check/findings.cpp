#include "cli/check/findings.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/check/targets.hpp"
#include "core/io/text.hpp"
#include "sim/content/codes.hpp"

namespace redoubt::cli {

Result<Findings> Findings::allowing(std::span<const std::string> allowed) {
    Findings findings;
    for (const std::string& list : allowed) {
        for (const std::string_view item : split(list, ',')) {
            const std::string_view code = trim(item);
            if (std::ranges::count(kWarningCodes, code) > 0)
                findings.allowed_.emplace(code);
            else if (std::ranges::count(kErrorCodes, code) > 0)
                return usage_error(
                    fmt::format("--allow: {} is an error, and only a warning can be allowed", quote(code)));
            else
                return usage_error(fmt::format("--allow: there is no warning {}{}", quote(code),
                                               suggest(code, kWarningCodes)));
        }
    }
    return findings;
}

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
        if (hides(*problem))
            ++hidden_;
        else
            listed_.push_back(std::move(*problem));
    }
}

std::size_t Findings::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(listed_, severity, &Diagnostic::severity));
}

bool Findings::hides(const Diagnostic& problem) const {
    if (problem.severity == Severity::error) return false;
    // The note that there are more problems of a code names that code, and goes with them.
    const auto is_named = [&](const std::string& code) {
        return problem.message.find(quote(code)) != std::string::npos;
    };
    return hides(problem.code) ||
           (problem.code == "too-many-problems" && std::ranges::any_of(allowed_, is_named));
}

}  // namespace redoubt::cli
