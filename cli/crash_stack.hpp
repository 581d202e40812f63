#pragma once

#include <array>
#include <csignal>

namespace redoubt::cli {

/// The signals that mean a bug of ours.
inline constexpr std::array kFatalSignals{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};

/// From a signal handler, prints the interrupted stack on standard error. Naming it takes locks and memory
/// that a crashed process cannot trust, so another process does that. Should it fail, the addresses are
/// printed.
void print_crash_stack(const siginfo_t& signal, ucontext_t& interrupted);

}  // namespace redoubt::cli
