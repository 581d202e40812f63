#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace redoubt {

/// A device, and a file on it.
using Inode = std::pair<std::uint64_t, std::uint64_t>;

/// Files, existing or not, that can be looked up by any path that leads to them.
class FileSet {
public:
    void add(std::string path) { unsettled_.push_back(std::move(path)); }

    /// Whether `is_same_file` holds for any of them.
    bool contains(const std::string& path);

private:
    /// Finds out where the added paths lead. That waits until it is needed, since most runs look nothing up.

    void settle();

    std::vector<std::string> unsettled_;
    std::set<std::string> places_;
    std::map<Inode, std::string> by_inode_;
};

}  // namespace redoubt
