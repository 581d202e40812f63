#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/tools/files/file_kind.hpp"

namespace redoubt {

/// Files, existing or not, that can be looked up by any path that leads to them.
class FileSet {
public:
    /// A device, and a file on it.
    using Inode = std::pair<std::uint64_t, std::uint64_t>;

    void add(std::string path) { unresolved_.push_back(std::move(path)); }

    /// Whether `is_same_file` holds for any of them.
    bool contains(const std::string& path);

private:
    std::vector<std::string> unresolved_;  ///< They wait for a look-up, since most runs make none.
    std::set<std::string> resolved_;
    std::map<Inode, std::string> by_inode_;
};

/// The files that one run of a command reads and writes. It keeps an output from destroying an input, another
/// output or a file of another kind.
class CommandFiles {
public:
    void note_input(std::string path) { inputs_.add(std::move(path)); }
    bool is_input(const std::string& path) { return inputs_.contains(path); }

    /// An error unless a file of this kind may be written there. Each path can be claimed once.
    Result<> claim(const std::string& path, FileKind kind);

    /// Claims a file and tries whether it can be written, so that long work is not done in vain. The inputs
    /// must be known by then.
    Result<> reserve(const std::string& path, FileKind kind);

    /// Lets every path be claimed again.
    void drop_claims();

    /// Claims a file unless it is reserved, and writes it whole or not at all.
    Result<> write(const std::string& path, std::string_view bytes);

    /// The same, but a file that is there is kept beside the new one, with a warning that says where.
    Result<> write_keeping_previous(const std::string& path, std::string_view bytes);

private:
    FileSet inputs_;
    FileSet claimed_;
    std::set<std::string> reserved_;  ///< Claimed, and not written yet.
};

/// Tells the user where the file that was at `path` is now.
void mention_previous(const std::string& path, const std::string& previous);

/// Goes through all of writing a file but the last step, which would put it in place.
Result<> check_writable(const std::string& path);

}  // namespace redoubt
