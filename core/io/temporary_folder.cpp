#include "core/io/temporary_folder.hpp"

#include <cstdlib>
#include <filesystem>

#include "core/io/file.hpp"

namespace redoubt {

#if defined(__unix__) || defined(__APPLE__)
Result<TemporaryFolder> TemporaryFolder::create() {
    std::error_code error;
    std::string path = std::filesystem::temp_directory_path(error) / "redoubt-XXXXXX";
    if (error || mkdtemp(path.data()) == nullptr) return cannot_write(path, error ? error : last_error());
    return TemporaryFolder(std::move(path));
}
#endif

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace redoubt
