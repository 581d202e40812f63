#pragma once

#include <set>
#include <string>

namespace redoubt {

/// The keys that a game is played without, although they would change the play. Each is spelled as in its
/// file.
struct IgnoredKeys {
    std::set<std::string> config{};
    std::set<std::string> level{};

    bool empty() const { return config.empty() && level.empty(); }

    /// Those of both files.
    std::set<std::string> all() const {
        std::set<std::string> names = config;
        names.insert(level.begin(), level.end());
        return names;
    }
};

}  // namespace redoubt
