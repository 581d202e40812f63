#include "core/io/file_error.hpp"

#include <cerrno>
#include <filesystem>

#include "core/io/text.hpp"

namespace redoubt {
namespace {

std::string reason(std::error_code error) {
    if (error == std::errc::no_space_on_device) return "the disk is full";
    if (error == std::errc::is_a_directory) return "it is a folder";
    if (error == std::errc::not_a_directory) return "a part of its path is not a folder";
    return to_lower(error.message());
}

}  // namespace

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

Diagnostic cannot_read(const std::string& path, std::error_code error) {
    std::error_code not_a_link;
    const std::string target = std::filesystem::read_symlink(path, not_a_link).string();
    if (!not_a_link && error == std::errc::no_such_file_or_directory)
        return {"cannot-read", "this is a link to " + quote(target) + ", which does not exist", {path}};
    return {"cannot-read", "cannot read the file: " + reason(error), {path}};
}

Diagnostic cannot_write(const std::string& path, std::error_code error) {
    const char* hint = error == std::errc::permission_denied ? "; it or its folder is read-only" : "";
    return {"cannot-write", "cannot write the file: " + reason(error) + hint, {path}};
}

}  // namespace redoubt
