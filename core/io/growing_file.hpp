#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include "core/io/file.hpp"
#include "core/io/result.hpp"

namespace redoubt {

/// A file that grows piece by piece, so that whatever was appended survives the death of the process. A file
/// that had its name waits beside it as NAME.previous until the new one is finished.
class GrowingFile {
public:
    static Result<GrowingFile> create(const std::string& path, std::string_view opening);

    /// Hands the bytes to the operating system before it returns. After a failure, which `finish` reports,
    /// it writes nothing more.
    void append(std::string_view bytes);

    /// Closes the file and removes the previous one. If a write has failed, the previous file gets its name
    /// back instead, and the part that was written becomes NAME.partial.
    Result<> finish() &&;

private:
    Diagnostic restore_previous() const;

    std::string path_;
    std::string previous_;  ///< Where the file that was there is now. Empty if there was none.
    std::string target_;    ///< Where it was.
    FileHandle file_;
    std::error_code error_;
};

}  // namespace redoubt
