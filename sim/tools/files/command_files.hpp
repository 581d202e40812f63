#pragma once

#include <set>
#include <string>
#include <string_view>

#include "sim/tools/files/file_kind.hpp"
#include "sim/tools/files/file_set.hpp"

namespace redoubt {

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
    Result<> claim_to_write(const std::string& path, std::string_view bytes);

    FileSet inputs_;
    FileSet claimed_;
    std::set<std::string> reserved_;  ///< Claimed, and not written yet.
};

/// Tells the user where the file that was at `path` is now.
void mention_previous(const std::string& path, const std::string& previous);

/// Goes through all of writing a file but the last step, which would put it in place.
Result<> check_writable(const std::string& path);

}  // namespace redoubt
