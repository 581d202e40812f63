#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/io/result.hpp"

namespace redoubt {

/// A new folder among the system's temporary files, which is removed with all that it holds. POSIX only.
class TemporaryFolder {
public:
    static Result<TemporaryFolder> create();

    TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    ~TemporaryFolder();

    const std::string& path() const { return path_; }

    /// Leaves it to the caller to remove it.
    std::string release() && { return std::exchange(path_, {}); }

    /// The path of `name` within it.
    std::string operator/(std::string_view name) const { return path_ + '/' + std::string(name); }

private:
    explicit TemporaryFolder(std::string path) : path_(std::move(path)) {}

    std::string path_;
};

}  // namespace redoubt
