#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <sys/types.h>

#include "core/io/result.hpp"
#include "core/process/interrupts.hpp"

namespace redoubt {

struct ProcessOptions {
    std::optional<std::int64_t> timeout_ms{};
    Interrupts* interrupts = nullptr;                ///< If given, an interrupt stops it and its children.
    std::string_view hidden_variables{};             ///< It inherits no variable whose name starts with this.
    std::string_view temporary_folder{};             ///< Its TMPDIR, if that is not to be ours.
    std::size_t most_bytes = std::size_t{64} << 20;  ///< Of each output. The rest is dropped.
    /// It gets no process group of its own, and so ends with ours. To stop it is then to send it SIGTERM,
    /// which leaves its children to it.
    bool joins_our_group = false;
};

/// What a program did.
struct ProcessEnd {
    static constexpr int kSignalBase = 128;

    int exit_code = 0;         ///< As in a shell, `kSignalBase` plus the number of a fatal signal.
    bool was_stopped = false;  ///< By the timeout or an interrupt.
    std::string out{};
    std::string err{};
};

/// The exit code of a process that has ended with this status of `waitpid`, as in a shell.
int exit_code_of(int wait_status);

/// The descriptors that a program gets as its standard streams. One that is -1 is /dev/null.
struct ProcessStreams {
    int in = -1;
    int out = -1;
    int err = -1;
    std::span<const int> others{};  ///< It gets these too, under their own numbers.
};

/// Starts a program from the PATH, with no shell, and leaves it to the caller to wait for it or stop it.
/// Unless it joins our process group, the terminal's Ctrl-C does not reach it.
Result<pid_t> start_process(std::span<const std::string> words, ProcessStreams streams,
                            const ProcessOptions& options = {});

/// Runs a process with no input, waits for it and collects its output. Fails only if it cannot be started.
Result<ProcessEnd> run_process(std::span<const std::string> words, const ProcessOptions& options = {});

/// The path of the program that is running.
Result<std::string> own_executable();

}  // namespace redoubt
