#include "sim/tools/files/file_set.hpp"

#include <filesystem>
#include <optional>

#include <sys/stat.h>

#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"

namespace redoubt {
namespace {

std::string resolve(const std::string& path) {
    std::error_code error;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(follow_links(path), error), error);
}

std::optional<Inode> inode_of(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    return Inode(status.st_dev, status.st_ino);
}

}  // namespace

void FileSet::settle() {
    for (const std::string& path : std::exchange(unsettled_, {})) {
        places_.insert(resolve(path));
        if (const std::optional<Inode> inode = inode_of(path)) by_inode_[*inode] = path;
    }
}

bool FileSet::contains(const std::string& path) {
    settle();
    if (const std::string place = resolve(path); !place.empty() && places_.contains(place)) return true;

    // A file that was replaced meanwhile may have left its inode to another.
    const std::optional<Inode> inode = inode_of(path);
    const auto linked = inode ? by_inode_.find(*inode) : by_inode_.end();
    return linked != by_inode_.end() && is_same_file(path, linked->second);
}

}  // namespace redoubt
