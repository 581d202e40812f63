#include "core/process/process.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/io/file_error.hpp"
#include "core/io/text.hpp"

namespace redoubt {
namespace {

/// A pipe from a child, and what has come through it.
class Capture {
public:
    explicit Capture(std::size_t most_bytes) : most_bytes_(most_bytes) {
        if (pipe2(ends_.data(), O_CLOEXEC) == 0) fcntl(reader(), F_SETFL, O_NONBLOCK);
    }
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;
    ~Capture() {
        for (int& end : ends_) shut(end);
    }

    /// Each is -1 unless it is open.
    int reader() const { return ends_[0]; }
    int writer() const { return ends_[1]; }

    void close_writer() { shut(ends_[1]); }

    /// Takes what is there, without waiting. One read empties a pipe, whose buffer is at most a mebibyte.
    void read_some() {
        if (reader() < 0) return;
        const ssize_t got = read(reader(), chunk_.data(), chunk_.size());
        if (got == 0) shut(ends_[0]);
        if (got > 0) bytes_.append(chunk_.data(), std::min<std::size_t>(got, most_bytes_ - bytes_.size()));
    }

    std::string take() { return std::move(bytes_); }

private:
    static void shut(int& end) {
        if (end >= 0) close(end);
        end = -1;
    }

    std::size_t most_bytes_;
    std::array<int, 2> ends_{-1, -1};
    std::vector<char> chunk_ = std::vector<char>(std::size_t{1} << 20);
    std::string bytes_;
};

Diagnostic cannot_run(const std::string& program, std::error_code error) {
    const bool is_missing =
        error == std::errc::no_such_file_or_directory && program.find('/') == std::string::npos;
    return {"cannot-run", fmt::format("cannot run {}: {}", quote(program),
                                      is_missing ? "it is not on the PATH" : to_lower(error.message()))};
}

std::vector<std::string> environment_for(const ProcessOptions& options) {
    constexpr std::string_view kTemporary = "TMPDIR=";
    std::vector<std::string> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
    const auto hide = [&](std::string_view prefix) {
        std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(prefix); });
    };
    if (!options.hidden_variables.empty()) hide(options.hidden_variables);
    if (!options.temporary_folder.empty()) {
        hide(kTemporary);
        variables.emplace_back(kTemporary).append(options.temporary_folder);
    }
    return variables;
}

/// As C wants a list of strings, with a null at its end.
std::vector<char*> pointers_to(std::span<const std::string> strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(),
                           [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    return pointers;
}

}  // namespace

Result<pid_t> start_process(std::span<const std::string> words, ProcessStreams streams,
                            const ProcessOptions& options) {
    REDOUBT_ASSERT(!words.empty());
    // A SIGCHLD that our own parent left ignored would make the system discard the exit code.
    std::signal(SIGCHLD, SIG_DFL);
    const std::vector<std::string> variables = environment_for(options);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    const auto connect = [&](int ours, int theirs) {
        if (ours >= 0)
            posix_spawn_file_actions_adddup2(&files, ours, theirs);
        else
            posix_spawn_file_actions_addopen(&files, theirs, "/dev/null", O_RDWR, 0);
    };
    connect(streams.out, STDOUT_FILENO);
    connect(streams.err, STDERR_FILENO);
    connect(streams.in, STDIN_FILENO);

    // The signals that we block or ignore for our own reasons are no business of the program's.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              (options.joins_our_group ? 0 : POSIX_SPAWN_SETPGROUP));

    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0].c_str(), &files, &attributes, pointers_to(words).data(),
                                   pointers_to(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) return cannot_run(words[0], {error, std::generic_category()});
    return child;
}

Result<ProcessEnd> run_process(std::span<const std::string> words, const ProcessOptions& options) {
    Capture out(options.most_bytes);
    Capture err(options.most_bytes);
    if (out.reader() < 0 || err.reader() < 0) return cannot_run(words[0], last_error());
    REDOUBT_TRY_ASSIGN(const pid_t child,
                       start_process(words, {.out = out.writer(), .err = err.writer()}, options));
    out.close_writer();
    err.close_writer();

    const auto start = std::chrono::steady_clock::now();
    const auto must_stop = [&] {
        const auto taken = std::chrono::steady_clock::now() - start;
        return (options.interrupts != nullptr && options.interrupts->happened()) ||
               (options.timeout_ms && taken > std::chrono::milliseconds(*options.timeout_ms));
    };
    // The child's end is what counts, since a daemon that it started may hold the pipes open for ever.
    ProcessEnd end;
    int status = 0;
    for (pid_t ended = 0; ended == 0;) {
        constexpr int kNapMs = 20;
        std::array<pollfd, 2> pipes{{{out.reader(), POLLIN, 0}, {err.reader(), POLLIN, 0}}};
        poll(pipes.data(), pipes.size(), out.reader() < 0 && err.reader() < 0 ? 1 : kNapMs);
        ended = waitpid(child, &status, WNOHANG);
        if (ended < 0) return cannot_run(words[0], last_error());
        out.read_some();
        err.read_some();
        if (ended == 0 && !end.was_stopped && must_stop()) {
            end.was_stopped = (options.joins_our_group ? kill(child, SIGTERM) : kill(-child, SIGKILL)) == 0;
            kill(child, SIGCONT);  // A suspended process would not act on SIGTERM.
        }
    }
    end.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : ProcessEnd::kSignalBase + WTERMSIG(status);
    end.out = out.take();
    end.err = err.take();
    return end;
}

Result<std::string> own_executable() {
    const std::string link = "/proc/self/exe";
    std::error_code error;
    std::string path = std::filesystem::read_symlink(link, error);
    if (error) return cannot_read(link, error);
    return path;
}

}  // namespace redoubt
