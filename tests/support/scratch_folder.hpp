#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/io/temporary_folder.hpp"

namespace redoubt::test {

/// A temporary folder whose files a test writes and reads by name.
class ScratchFolder {
public:
    /// The full path of `name` within the folder, or of the folder itself.
    std::string path(std::string_view name = {}) const;

    /// Writes a file, with the folders above it, and returns its full path.
    std::string write(std::string_view name, std::string_view bytes) const;

    /// A file's bytes. A missing file fails the test.
    std::string read(std::string_view name) const;

    bool has(std::string_view name) const;

private:
    TemporaryFolder folder_ = *TemporaryFolder::create();
    std::filesystem::path root_ = folder_.path();
};

}  // namespace redoubt::test
