#include <bit>
#include <cerrno>
#include <cstdlib>

#include <sys/wait.h>
#include <unistd.h>

#include "core/io/text.hpp"
#include "core/process/crash.hpp"

namespace redoubt {
namespace {

constexpr unsigned kSymbolizerTimeoutSeconds = 10;

bool run_symbolizer(const CrashText& addresses) {
    // A parent that ignores SIGCHLD passes that on to us, and the child's status would be lost.
    std::signal(SIGCHLD, SIG_DFL);
    // Unlike fork, _Fork takes none of the allocator's locks, which the crashed code may hold.
    const pid_t child = _Fork();
    if (child == 0) {
        // The alarm outlasts the exec, and ends a symbolizer that hangs.
        const sigset_t none{};
        sigprocmask(SIG_SETMASK, &none, nullptr);
        std::signal(SIGALRM, SIG_DFL);
        alarm(kSymbolizerTimeoutSeconds);
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a whole literal.
        execl("/proc/self/exe", "redoubt", kSymbolizeFlag.data(), addresses.c_str(), nullptr);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    return child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

/// How a failure leads to the abort is of no interest: its stack starts at the line that failed or threw.
bool starts_the_abort(const StackFrame& frame) {
    if (frame.places.empty()) return false;
    const std::string& function = frame.places.back().function;
    return function == "redoubt::fail_assertion" || function == "__cxa_throw";
}

/// A call through a bad pointer leaves the unwinder in no function at all. This takes the call back.
void undo_wild_call([[maybe_unused]] std::uintptr_t fault, [[maybe_unused]] mcontext_t& registers) {
#ifdef __x86_64__
    greg_t& next = registers.gregs[REG_RIP];
    greg_t& top = registers.gregs[REG_RSP];
    if (std::bit_cast<std::uintptr_t>(next) != fault) return;
    next = *std::bit_cast<const greg_t*>(top) - 1;
    top += sizeof(greg_t);
#elif defined(__aarch64__)
    if (registers.pc == fault) registers.pc = registers.regs[30] - 1;
#endif
}

}  // namespace

CrashStack CrashStack::of_signal(const siginfo_t& signal, ucontext_t& interrupted) {
    if (signal.si_signo == SIGSEGV)
        undo_wild_call(std::bit_cast<std::uintptr_t>(signal.si_addr), interrupted.uc_mcontext);
    CrashStack stack;
    stack.depth = capture_interrupted_stack(stack.addresses);
    return stack;
}

std::vector<StackFrame> name_crash_stack(int process_id, std::span<const std::uintptr_t> calls) {
    std::vector<StackFrame> frames = symbolize(process_id, calls);
    const auto abort = std::ranges::find_if(frames, starts_the_abort);
    if (abort != frames.end()) frames.erase(frames.begin(), abort + 1);
    return frames;
}

void print_crash_stack(const CrashStack& stack) {
    CrashText addresses;
    for (const std::uintptr_t address : stack.calls()) addresses.hex(address) << " ";

    write_all(STDERR_FILENO, "Stack, innermost call first:\n");
    if (!run_symbolizer(addresses)) write_all(STDERR_FILENO, "  (no names) ", addresses.view(), "\n");
}

int symbolize_main(int argc, char** argv) {
    // A crash in here must not start yet another symbolizer.
    for (const int signal : kFatalSignals) std::signal(signal, SIG_DFL);

    std::vector<std::uintptr_t> addresses;
    for (const std::string_view word : split_words(argv[argc - 1]))
        if (word.starts_with("0x"))
            addresses.push_back(std::strtoull(std::string(word).c_str(), nullptr, 16));
    if (addresses.empty()) return EXIT_FAILURE;
    const std::string text = format_stack(name_crash_stack(getppid(), addresses));
    return write_all(STDERR_FILENO, text) ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace redoubt
