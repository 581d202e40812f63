#include "core/io/pending_file.hpp"

#include <cerrno>
#include <csignal>

#include <fmt/format.h>

#include "core/io/file.hpp"

#if defined(__unix__) || defined(__APPLE__)
#include <fcntl.h>
#include <unistd.h>
#endif

namespace redoubt {
namespace {

namespace fs = std::filesystem;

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

#ifdef O_TMPFILE
/// Opens a file with no name in `folder`, and sets `draft` to a path that leads to it. Null on failure, as on
/// a file system that has no such files.
std::FILE* open_unnamed(const fs::path& folder, std::string& draft) {
    const int descriptor = open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) return nullptr;
    draft = fmt::format("/proc/self/fd/{}", descriptor);
    std::FILE* file = access(draft.c_str(), R_OK | W_OK) == 0 ? fdopen(descriptor, "wb") : nullptr;
    if (file == nullptr) close(descriptor);
    return file;
}

bool give_name(const std::string& draft, const fs::path& name) {
    return linkat(AT_FDCWD, draft.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
#else
std::FILE* open_unnamed(const fs::path& /*folder*/, std::string& /*draft*/) { return nullptr; }
bool give_name(const std::string& /*draft*/, const fs::path& /*name*/) { return false; }
#endif

/// The first name beside `target` that `take` could create. Empty, with errno set, if there is none.
fs::path take_temporary_name(const fs::path& target, const auto& take) {
    constexpr int kMaxAttempts = 10'000;
    for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
        fs::path name = target.parent_path() / fmt::format(".redoubt-{}.tmp", attempt);
        if (take(name)) return name;
        if (errno != EEXIST) break;
    }
    return {};
}

bool can_write_to(const fs::path& path) {
    std::FILE* file = std::fopen(path.string().c_str(), "ab");
    return file != nullptr && std::fclose(file) == 0;
}

std::error_code write_directly(const std::string& path, std::string_view bytes) {
    FileHandle file(std::fopen(path.c_str(), "ab"));
    if (!file) return last_error();
    if (const std::error_code error = write_and_flush(file.get(), bytes)) return error;
    return std::fclose(file.release()) == 0 ? std::error_code{} : last_error();
}

}  // namespace

Result<std::unique_ptr<PendingFile>> PendingFile::create(const std::string& path) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::status_known(old)) return cannot_write(path, error);
    std::unique_ptr<PendingFile> file(new PendingFile(path));
    error = file->open(old);
    if (error) return cannot_write(path, error);
    return file;
}

PendingFile::~PendingFile() {
    if (file_ != nullptr) std::fclose(file_);
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

Result<> PendingFile::append(std::string_view bytes) {
    if (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size()) return {};
    return cannot_write(path_, last_error());
}

Result<> PendingFile::commit() {
    REDOUBT_ASSERT(file_ != nullptr);
    // The old bytes are given up only once the new ones are on the disk.
    if (std::fflush(file_) != 0 || (replaces_ && !sync_to_disk(file_)))
        return cannot_write(path_, last_error());
    if (const std::error_code error = put_in_place()) return cannot_write(path_, error);
    return {};
}

Result<std::string> PendingFile::commit_keeping_previous() {
    std::string previous;
    std::error_code error;
    if (replaces_) fs::rename(target_, previous = unused_name(target_.string() + ".previous"), error);
    if (error) return cannot_write(path_, error);
    const Result<> committed = commit();
    if (committed) return previous;
    if (replaces_) fs::rename(previous, target_, error);
    return committed.error();
}

std::error_code PendingFile::open(fs::file_status old) {
    target_ = follow_links(path_);
    replaces_ = fs::exists(old);
    // A rename would get past the protection of a read-only file, so ask for the right to write first.
    if (replaces_ && !can_write_to(target_)) return last_error();
    std::error_code error;
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
    if (error) return error;

    file_ = open_unnamed(target_.parent_path(), draft_);
    if (file_ == nullptr) {
        temporary_ = take_temporary_name(target_, [&](const fs::path& name) {
            file_ = std::fopen(name.string().c_str(), "wbx");
            return file_ != nullptr;
        });
        if (file_ == nullptr) return last_error();
        draft_ = temporary_.string();
    }
    std::error_code ignored;  // Some file systems have no permissions.
    if (replaces_) fs::permissions(draft_, old.permissions(), ignored);
    return {};
}

std::error_code PendingFile::put_in_place() {
    [[maybe_unused]] const DeferredSignals deferred;
    if (temporary_.empty())
        temporary_ =
            take_temporary_name(target_, [&](const fs::path& name) { return give_name(draft_, name); });
    if (temporary_.empty() || std::fclose(std::exchange(file_, nullptr)) != 0) return last_error();
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (!error) temporary_.clear();
    return error;
}

bool is_stream(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
           (fs::exists(status) && !fs::is_regular_file(status));
}

std::string unused_name(const std::string& name) {
    std::string unused = name;
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(unused, ignored)); ++number)
        unused = fmt::format("{}-{}", name, number);
    return unused;
}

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

Result<> write_file(const std::string& path, std::string_view bytes) {
    if (is_stream(path)) {
        if (const std::error_code error = write_directly(path, bytes)) return cannot_write(path, error);
        return {};
    }
    [[maybe_unused]] const DeferredSignals deferred;
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<PendingFile> file, PendingFile::create(path));
    REDOUBT_TRY(file->append(bytes));
    return file->commit();
}

Result<std::string> write_file_keeping_previous(const std::string& path, std::string_view bytes) {
    [[maybe_unused]] const DeferredSignals deferred;
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<PendingFile> file, PendingFile::create(path));
    REDOUBT_TRY(file->append(bytes));
    return file->commit_keeping_previous();
}

}  // namespace redoubt
