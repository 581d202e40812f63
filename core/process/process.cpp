#include "core/process/process.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "core/process/clock.hpp"
#include "core/process/descriptor.hpp"

namespace redoubt {
namespace {

/// Appends what is there, without waiting. One read empties a pipe that holds no more than `buffer`.
void read_into(std::string& text, Descriptor& pipe, std::size_t most_bytes, std::span<char> buffer) {
    const ssize_t got = read(pipe.get(), buffer.data(), buffer.size());
    if (got == 0) pipe = {};
    if (got > 0) text.append(buffer.data(), std::min<std::size_t>(got, most_bytes - text.size()));
}

Diagnostic cannot_run(const std::string& program, std::error_code error) {
    const bool is_missing =
        error == std::errc::no_such_file_or_directory && program.find('/') == std::string::npos;
    return {"cannot-run", fmt::format("cannot run {}: {}", quote(program),
                                      is_missing ? "it is not on the PATH" : to_lower(error.message()))};
}

std::vector<std::string> environment_for(const ProcessOptions& options) {
    std::vector<std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        if (!options.hidden_variables.empty() && variable.starts_with(options.hidden_variables)) continue;
        if (options.temporary_folder.empty() || !variable.starts_with("TMPDIR="))
            variables.emplace_back(variable);
    }
    if (!options.temporary_folder.empty()) variables.emplace_back("TMPDIR=").append(options.temporary_folder);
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

int exit_code_of(int wait_status) {
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                  : ProcessEnd::kSignalBase + WTERMSIG(wait_status);
}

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
    for (const int other : streams.others) connect(other, other);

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
    Pipe out = Pipe::open();
    Pipe err = Pipe::open();
    if (!out.reader || !err.reader) return cannot_run(words[0], last_error());
    REDOUBT_TRY_ASSIGN(const pid_t child,
                       start_process(words, {.out = out.writer.get(), .err = err.writer.get()}, options));
    for (Pipe* pipe : {&out, &err}) {
        pipe->writer = {};
        pipe->reader.never_block();
    }

    const auto must_stop = [&, start_ms = steady_ms()] {
        return (options.interrupts != nullptr && options.interrupts->happened()) ||
               (options.timeout_ms && steady_ms() - start_ms > *options.timeout_ms);
    };
    // The child's end is what counts, since a daemon that it started may hold the pipes open for ever.
    ProcessEnd end;
    int status = 0;
    std::vector<char> buffer(std::size_t{1} << 20);
    for (pid_t ended = 0; ended == 0;) {
        constexpr int kNapMs = 20;
        std::array<pollfd, 2> pipes{{{out.reader.get(), POLLIN, 0}, {err.reader.get(), POLLIN, 0}}};
        poll(pipes.data(), pipes.size(), !out.reader && !err.reader ? 1 : kNapMs);
        ended = waitpid(child, &status, WNOHANG);
        if (ended < 0) return cannot_run(words[0], last_error());
        read_into(end.out, out.reader, options.most_bytes, buffer);
        read_into(end.err, err.reader, options.most_bytes, buffer);
        if (ended == 0 && !end.was_stopped && must_stop()) {
            end.was_stopped = (options.joins_our_group ? kill(child, SIGTERM) : kill(-child, SIGKILL)) == 0;
            kill(child, SIGCONT);  // A suspended process would not act on SIGTERM.
        }
    }
    end.exit_code = exit_code_of(status);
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
