#include "sim/tools/files/command_files.hpp"

#include <filesystem>
#include <utility>

#include <sys/stat.h>

#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt {
namespace {

std::optional<FileSet::Inode> inode_of(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    return FileSet::Inode(status.st_dev, status.st_ino);
}

}  // namespace

bool FileSet::contains(const std::string& path) {
    for (const std::string& added : std::exchange(unresolved_, {})) {
        resolved_.insert(resolved_path(added));
        if (const std::optional<Inode> inode = inode_of(added)) by_inode_[*inode] = added;
    }
    if (const std::string place = resolved_path(path); !place.empty() && resolved_.contains(place))
        return true;

    // A file that was replaced meanwhile may have left its inode to another.
    const std::optional<Inode> inode = inode_of(path);
    const auto linked = inode ? by_inode_.find(*inode) : by_inode_.end();
    return linked != by_inode_.end() && is_same_file(path, linked->second);
}

Result<> CommandFiles::claim(const std::string& path, FileKind kind) {
    if (path.empty() || path == "-")
        return usage_error("an output needs the name of a file, not {}", quote(path));
    if (inputs_.contains(path))
        return Diagnostic{"output-is-input",
                          "this file is an input, so it was not overwritten; give the output another name",
                          {path}};
    if (claimed_.contains(path))
        return Diagnostic{"output-twice", "two outputs have this name; give each its own", {path}};
    REDOUBT_TRY(check_replaceable(path, kind));
    claimed_.add(path);
    return {};
}

Result<> CommandFiles::reserve(const std::string& path, FileKind kind) {
    REDOUBT_TRY(claim(path, kind));
    REDOUBT_TRY(check_writable(path));
    reserved_.insert(path);
    return {};
}

void CommandFiles::drop_claims() {
    claimed_ = {};
    reserved_.clear();
}

Result<> CommandFiles::write(const std::string& path, std::string_view bytes) {
    if (reserved_.erase(path) == 0) REDOUBT_TRY(claim(path, kind_of(bytes)));
    REDOUBT_TRY(write_file(path, bytes));
    kCliLog(log::Level::info, "wrote {} ({} bytes)", path, bytes.size());
    return {};
}

Result<> CommandFiles::write_keeping_previous(const std::string& path, std::string_view bytes) {
    if (reserved_.erase(path) == 0) REDOUBT_TRY(claim(path, kind_of(bytes)));
    REDOUBT_TRY_ASSIGN(const std::string previous, write_file_keeping_previous(path, bytes));
    mention_previous(path, previous);
    return {};
}

void mention_previous(const std::string& path, const std::string& previous) {
    kCliLog(log::Level::warning, "the earlier {} is kept as {}", printable(path), printable(previous));
}

Result<> check_writable(const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        return cannot_write(path, std::make_error_code(std::errc::is_a_directory));
    if (!is_stream(path)) REDOUBT_TRY(PendingFile::create(path));
    return {};
}

}  // namespace redoubt
