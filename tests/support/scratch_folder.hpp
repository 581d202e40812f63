#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace redoubt::test {

/// An empty folder that is removed, with all that it holds, at the end of the scope.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    /// The full path of `name` within the folder, or of the folder itself.
    std::string path(std::string_view name = {}) const;

    /// Writes a file, with the folders above it, and returns its full path.
    std::string write(std::string_view name, std::string_view bytes) const;

    /// A file's bytes. A missing file fails the test.
    std::string read(std::string_view name) const;

    bool has(std::string_view name) const;

private:
    std::filesystem::path root_;
};

}  // namespace redoubt::test
