#pragma once

#include <algorithm>
#include <csignal>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/debug/crash_scope.hpp"
#include "core/debug/stack.hpp"
#include "core/process/crash_text.hpp"
#include "core/process/exit_code.hpp"

namespace redoubt {

/// From now on an assertion, uncaught exception or fatal signal prints the tick and a stack, saves a replay
/// of the play in progress, and exits with code 3. SIGINT exits with 130, and a closed pipe is a write error.
void install_crash_handler();

/// Reports a fault of a simulation, and returns the exit code. `tick` is that of the play in progress, if
/// there is one, and `repro` is where its replay was saved, if it was.
using FaultReporter =
    std::function<ExitCode(const SimulationFault& fault, std::optional<Tick> tick, const std::string& repro)>;

/// Says who reports it if a simulation calls `abandon_play`. Without one, that is a crash of ours.
void report_faults_with(FaultReporter reporter);

/// Has a crash exit with another code than 3.
void exit_on_crash_with(ExitCode code);

/// Installs a handler on the signal stack, for a process that reports its own crashes.
void handle_signal(int signal, void (*handler)(int, siginfo_t*, void*));

/// Says within such a handler what happened.
void describe_crash(int signal, CrashText& cause);

/// Makes the handler also print a result on standard output. `opening` is a JSON object up to, but without,
/// its closing brace: the handler adds "ok", "status", "error" and the like, and closes it. An empty one
/// turns that off again.
void print_json_on_crash(std::string opening);

/// Lets the handler report a stack overflow on this thread too. The main thread needs no such call.
void ensure_signal_stack();

/// The signals that mean a bug of ours.
inline constexpr std::array kFatalSignals{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};

/// The calls that led to a crash, the innermost first.
struct CrashStack {
    std::array<std::uintptr_t, 64> addresses{};
    std::size_t depth = 0;

    /// From within a signal handler.
    static CrashStack of_signal(const siginfo_t& signal, ucontext_t& interrupted);

    std::span<const std::uintptr_t> calls() const {
        return std::span(addresses).first(std::min(depth, addresses.size()));
    }
};

/// Names the calls in a process, from the line that failed or threw.
std::vector<StackFrame> name_crash_stack(int process_id, std::span<const std::uintptr_t> calls);

/// From a signal handler, prints a stack on standard error. Naming it takes locks and memory that a crashed
/// process cannot trust, so another process does that. Should it fail, the addresses are printed.
void print_crash_stack(const CrashStack& stack);

/// The first argument with which the handler starts this program again, to put names to a stack.
inline constexpr std::string_view kSymbolizeFlag = "--symbolize-stack";

/// The `main` of that process.
int symbolize_main(int argc, char** argv);

}  // namespace redoubt
