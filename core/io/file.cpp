#include "core/io/file.hpp"

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include <fmt/core.h>

#include "core/io/text.hpp"

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace redoubt {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

#if defined(__unix__) || defined(__APPLE__)
/// Holds back the signals that would end the process, until the end of the scope.
class DeferredSignals {
public:
    DeferredSignals() {
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ}) sigaddset(&signals, signal);
        pthread_sigmask(SIG_BLOCK, &signals, &before_);
    }
    ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;

private:
    sigset_t before_{};
};

/// Some file systems cannot sync, and that is no failure.
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP; }
#else
struct DeferredSignals {};
bool sync_to_disk(std::FILE* /*file*/) { return true; }
#endif

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::string reason(std::error_code error) {
    if (error == std::errc::no_space_on_device) return "the disk is full";
    if (error == std::errc::is_a_directory) return "it is a folder";
    if (error == std::errc::not_a_directory) return "a part of its path is not a folder";
    return to_lower(error.message());
}

Diagnostic cannot_read(const std::string& path, std::error_code error) {
    return {"cannot-read", "cannot read the file: " + reason(error), {path}};
}

Diagnostic cannot_write(const std::string& path, std::error_code error) {
    const char* hint = error == std::errc::permission_denied ? "; it or its folder is read-only" : "";
    return {"cannot-write", "cannot write the file: " + reason(error) + hint, {path}};
}

Diagnostic too_large(const std::string& path, std::size_t max_bytes) {
    constexpr std::size_t kMebibyte = std::size_t{1} << 20;
    const std::string limit = max_bytes % kMebibyte == 0 ? fmt::format("{} MiB", max_bytes / kMebibyte)
                                                         : fmt::format("{} bytes", max_bytes);
    return {"limit", "the file is larger than the limit of " + limit, {path}};
}

/// Where a chain of links ends, even if nothing is there yet.
fs::path follow_links(fs::path path) {
    constexpr int kMaxLinks = 40;
    for (int i = 0; i < kMaxLinks; ++i) {
        std::error_code not_a_link;
        const fs::path target = fs::read_symlink(path, not_a_link);
        if (not_a_link) break;
        path = path.parent_path() / target;
    }
    return path;
}

std::error_code create_folders_above(const fs::path& path) {
    std::error_code error;
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    return error;
}

std::error_code write_and_flush(std::FILE* file, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return written && std::fflush(file) == 0 ? std::error_code{} : last_error();
}

std::error_code write_and_close(File file, std::string_view bytes) {
    if (const std::error_code error = write_and_flush(file.get(), bytes)) return error;
    return std::fclose(file.release()) == 0 ? std::error_code{} : last_error();
}

/// Opens a new file beside `target`, under a name that no other writer has.
File create_temporary(const fs::path& target, fs::path& temporary) {
    constexpr int kMaxAttempts = 10'000;
    File file;
    for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
        temporary = target.parent_path() / fmt::format(".redoubt-{}.tmp", attempt);
        file.reset(std::fopen(temporary.string().c_str(), "wbx"));
        if (file || errno != EEXIST) break;
    }
    return file;
}

std::error_code replace_file(const fs::path& target, fs::file_status old, std::string_view bytes) {
    // A rename would get past the protection of a read-only file, so ask for the right to write first.
    if (fs::exists(old) && !File(std::fopen(target.string().c_str(), "ab"))) return last_error();
    if (const std::error_code error = create_folders_above(target)) return error;

    [[maybe_unused]] const DeferredSignals deferred;
    fs::path temporary;
    File file = create_temporary(target, temporary);
    if (!file) return last_error();
    std::error_code ignored;  // Some file systems have no permissions.
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    std::error_code error = write_and_flush(file.get(), bytes);
    // The old bytes are given up only once the new ones are on the disk.
    if (!error && fs::exists(old) && !sync_to_disk(file.get())) error = last_error();
    if (const std::error_code closing = write_and_close(std::move(file), {}); !error) error = closing;
    if (!error) fs::rename(temporary, target, error);
    if (error) fs::remove(temporary, ignored);
    return error;
}

/// Whether the path names a device, a pipe, or a stream that is already open, even one to an ordinary file.
bool is_stream(const std::string& path, fs::file_status status) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
           (fs::exists(status) && !fs::is_regular_file(status));
}

std::error_code write_directly(const std::string& path, std::string_view bytes) {
    File file(std::fopen(path.c_str(), "ab"));
    return file ? write_and_close(std::move(file), bytes) : last_error();
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t max_bytes) {
    const File file(std::fopen(path.c_str(), "rb"));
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

Result<> write_file(const std::string& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::status_known(old)) return cannot_write(path, error);
    error = is_stream(path, old) ? write_directly(path, bytes) : replace_file(follow_links(path), old, bytes);
    if (error) return cannot_write(path, error);
    return {};
}

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code error;
    if (fs::equivalent(a, b, error)) return true;
    const auto resolved = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
    };
    const fs::path first = resolved(a);
    return !first.empty() && first == resolved(b);
}

Result<GrowingFile> GrowingFile::create(const std::string& path, std::string_view opening) {
    // A pipe's reader would take a close for the end, so a stream is opened only once.
    std::error_code ignored;
    const bool streams = is_stream(path, fs::status(path, ignored));
    if (!streams) REDOUBT_TRY(write_file(path, opening));
    std::FILE* handle = std::fopen(path.c_str(), "ab");
    if (handle == nullptr) return cannot_write(path, last_error());
    GrowingFile file(path, handle);
    if (streams) REDOUBT_TRY(file.append(opening));
    return file;
}

Result<> GrowingFile::append(std::string_view bytes) {
    if (const std::error_code error = write_and_flush(file_.get(), bytes)) return cannot_write(path_, error);
    return {};
}

}  // namespace redoubt
