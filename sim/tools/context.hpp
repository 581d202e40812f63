#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/tools/files/command_files.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt {

/// What every tool is given besides its options.
struct ToolContext {
    /// Every input is noted here, and every output goes through here.
    CommandFiles files{};

    ProgressScreen progress{};

    /// All that a failed tool found wrong, if that is more than it could return. A tool that returns a result
    /// may also leave an error here, such as an output that it could not write.
    std::vector<Diagnostic> errors{};

    /// The keys of the files that the games were played without.
    std::set<std::string> ignored_keys{};

    /// For input with several errors: keeps them all, and returns the first.
    Diagnostic first_of(std::vector<Diagnostic> all) {
        errors = std::move(all);
        return errors.front();
    }
};

}  // namespace redoubt
