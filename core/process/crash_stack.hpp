#pragma once

#include <algorithm>
#include <array>
#include <csignal>

#include "core/debug/stack.hpp"

namespace redoubt {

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

}  // namespace redoubt
