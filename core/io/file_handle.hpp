#pragma once

#include <cstdio>
#include <memory>
#include <string_view>
#include <system_error>

#include "core/io/file.hpp"

namespace redoubt {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// Hands the bytes to the operating system before it returns.
inline std::error_code write_and_flush(std::FILE* file, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return written && std::fflush(file) == 0 ? std::error_code{} : last_error();
}

}  // namespace redoubt
