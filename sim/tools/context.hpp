#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "sim/tools/files/command_files.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt {

class Ruleset;

/// What every tool is given besides its options.
struct ToolContext {
    /// The simulation that it works on.
    const Ruleset& rules;

    /// Every input is noted here, and every output goes through here.
    CommandFiles files{};

    ProgressScreen progress{};

    /// All that a failed tool found wrong, if that is more than it could return. A tool that returns a result
    /// may also leave an error here, such as an output that it could not write.
    std::vector<Diagnostic> errors{};

    /// The keys of the files that the games were played without.
    std::set<std::string> ignored_keys{};

    /// Tries whether the caller can write the result and its reports. A tool calls this once it has noted its
    /// inputs, before any long work.
    std::function<Result<>()> reserve_outputs = [] { return Result<>(); };

    /// For input with several errors: keeps them all, and returns the first.
    Diagnostic first_of(std::vector<Diagnostic> all) {
        errors = std::move(all);
        return errors.front();
    }
};

/// A usage error whose message is formatted from one or more values.
template <class First, class... Rest>
Diagnostic usage_error(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest) {
    return usage_error(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...));
}

/// An error in the value of a flag, which its message then begins with.
inline Diagnostic about_flag(std::string_view flag, Diagnostic error) {
    error.message = std::string(flag) + ": " + error.message;
    return error;
}

}  // namespace redoubt
