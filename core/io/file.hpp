#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "core/io/diagnostic.hpp"
#include "core/io/result.hpp"

namespace redoubt {

/// The bytes of a file or pipe. More than `max_bytes` is an error that names the limit.
Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

/// Writes a file whole or not at all, and creates the folders above it. A file that it replaces keeps its
/// permissions and a link to it stays a link. A device or pipe is written to directly.
Result<> write_file(const std::string& path, std::string_view bytes);

/// The same, but a file that is there moves to an unused name beside it, such as NAME.previous. Returns that
/// name, or an empty one if there was no file. `path` must not be a device or a pipe.
Result<std::string> write_file_keeping_previous(const std::string& path, std::string_view bytes);

/// The one spelling of a path: absolute and with no links, even if nothing is there yet. Empty on failure.
std::string resolved_path(const std::string& path);

/// Whether two paths lead to one file, or would once it is written.
bool is_same_file(const std::string& a, const std::string& b);

/// A path's extension in lower case, with its dot.
std::string extension_of(const std::string& path);

/// Why the latest call of the C library failed.
std::error_code last_error();

/// The system's error in a user's words.
Diagnostic cannot_read(const std::string& path, std::error_code error);
Diagnostic cannot_write(const std::string& path, std::error_code error);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// Up to `size` bytes of an open file, from `offset` on. Processes that share the file may do this at once.
Result<std::string> read_file_part(std::FILE* file, const std::string& path, std::size_t offset,
                                   std::size_t size);

/// Hands the bytes to the operating system before it returns.
inline std::error_code write_and_flush(std::FILE* file, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return written && std::fflush(file) == 0 ? std::error_code{} : last_error();
}

}  // namespace redoubt
