#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "core/io/result.hpp"

namespace redoubt {

/// The bytes of a file or pipe. More than `max_bytes` is an error that names the limit.
Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

/// Writes a file whole or not at all, and creates the folders above it. A file that it replaces keeps its
/// permissions and a link to it stays a link. A device or pipe is written to directly.
Result<> write_file(const std::string& path, std::string_view bytes);

/// Whether two paths lead to one file, or would once it is written.
bool is_same_file(const std::string& a, const std::string& b);

/// A file that grows piece by piece, so that whatever was appended survives the death of the process.
class GrowingFile {
public:
    /// Starts the file as `write_file` does, so that an older one stays if even `opening` cannot be written.
    static Result<GrowingFile> create(const std::string& path, std::string_view opening);

    /// Hands the bytes to the operating system before it returns.
    Result<> append(std::string_view bytes);

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    GrowingFile(std::string path, std::FILE* file) : path_(std::move(path)), file_(file) {}

    std::string path_;
    std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace redoubt
