#include "core/io/file.hpp"

#include <cerrno>
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

Diagnostic too_large(const std::string& path, std::size_t max_bytes) {
    constexpr std::size_t kMebibyte = std::size_t{1} << 20;
    const std::string limit = max_bytes % kMebibyte == 0 ? fmt::format("{} MiB", max_bytes / kMebibyte)
                                                         : fmt::format("{} bytes", max_bytes);
    return {"limit", "the file is larger than the limit of " + limit, {path}};
}

std::string reason(std::error_code error) {
    if (error == std::errc::no_space_on_device) return "the disk is full";
    if (error == std::errc::is_a_directory) return "it is a folder";
    if (error == std::errc::not_a_directory) return "a part of its path is not a folder";
    return to_lower(error.message());
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t max_bytes) {
    const FileHandle file(std::fopen(path.c_str(), "rb"));
    if (!file) return cannot_read(path, last_error());
    std::error_code has_no_size;
    const std::uintmax_t size = fs::file_size(path, has_no_size);
    if (!has_no_size && size > max_bytes) return too_large(path, max_bytes);

    // Asking for one byte more than the file holds finds its end in a single read.
    constexpr std::size_t kChunkBytes = std::size_t{1} << 16;
    std::size_t wanted = has_no_size ? kChunkBytes : static_cast<std::size_t>(size) + 1;
    std::string bytes;
    for (bool more = true; more; wanted = kChunkBytes) {
        const std::size_t had = bytes.size();
        bytes.resize(had + wanted);
        const std::size_t got = std::fread(bytes.data() + had, 1, wanted, file.get());
        if (std::ferror(file.get()) != 0) return cannot_read(path, last_error());
        bytes.resize(had + got);
        if (bytes.size() > max_bytes) return too_large(path, max_bytes);
        more = got == wanted;
    }
    return bytes;
}

Result<std::string> read_file_part(std::FILE* file, const std::string& path, std::size_t offset,
                                   std::size_t size) {
    std::string bytes(size, '\0');
#ifdef _WIN32
    const auto got = _lseeki64(fileno(file), offset, SEEK_SET) < 0
                         ? -1
                         : read(fileno(file), bytes.data(), static_cast<unsigned>(size));
#else
    const auto got = pread(fileno(file), bytes.data(), size, static_cast<off_t>(offset));
#endif
    if (got < 0) return cannot_read(path, last_error());
    bytes.resize(got);
    return bytes;
}

std::string resolved_path(const std::string& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(follow_links(path), error), error).string();
}

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code error;
    if (fs::equivalent(a, b, error)) return true;
    const std::string first = resolved_path(a);
    return !first.empty() && first == resolved_path(b);
}

std::string extension_of(const std::string& path) {
    return to_lower(std::filesystem::path(path).extension().string());
}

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
