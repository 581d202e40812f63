#include "core/process/crash.hpp"

#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/debug/assert.hpp"
#include "core/io/text.hpp"

// Whatever a handler reaches in this file is async-signal-safe: no allocation, no lock and no stdio.

namespace redoubt {
namespace {

// A signal handler takes no arguments of ours, so what it needs stands here.
std::array<const char*, 4> repro_folders{};
ExitCode crash_exit_code = ExitCode::crashed;
std::atomic<const std::string*> json_opening = nullptr;
FaultReporter fault_reporter;
std::atomic_flag process_is_ending;
thread_local bool thread_is_reporting = false;
thread_local const char* uncaught_exception = nullptr;

/// Gives a thread a second stack for handlers, since its own may be the one that overflowed.
class SignalStack {
public:
    SignalStack() {
        stack_t stack{};
        // A sanitizer sets up its own, and unmaps whichever one it finds when the thread ends.
        if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
        bytes_ = std::make_unique_for_overwrite<Bytes>();
        stack = {.ss_sp = bytes_->data(), .ss_flags = 0, .ss_size = bytes_->size()};
        sigaltstack(&stack, nullptr);
    }
    ~SignalStack() {
        const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
        if (bytes_) sigaltstack(&none, nullptr);
    }

private:
    using Bytes = std::array<std::byte, std::size_t{128} * 1024>;
    std::unique_ptr<Bytes> bytes_;
};

/// Returns on the first thread to get here. Any other waits for that one to end the process.
void claim_the_exit() {
    if (!process_is_ending.test_and_set()) return;
    for (;;) pause();
}

/// Creates a file that did not exist, with the folders above it. Returns its descriptor, or -1.
int create_repro_file(std::string_view folder, CrashText& path) {
    path = {};
    for (const char c : folder) {
        if (c == '/') mkdir(path.c_str(), 0777);
        path << std::string_view(&c, 1);
    }
    mkdir(path.c_str(), 0777);

    // Process ids repeat from run to run in a container, and an earlier repro is not ours to replace.
    for (int attempt = 1; attempt <= 1000; ++attempt) {
        path = {};
        if (folder != ".") path << folder << (folder.ends_with('/') ? "" : "/");
        path << "redoubt-crash-" << getpid();
        if (attempt > 1) path << "-" << attempt;
        const int file = open((path << ".replay").c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) return file;
    }
    return -1;
}

/// Saves the play in the first folder that takes all of it.
bool save_repro(const CrashScope& play, const CrashText& cause, CrashText& path) {
    // The crash may have come in the middle of a line.
    const std::string_view journal = play.journal().substr(0, play.journal().rfind('\n') + 1);
    CrashText last_line;
    last_line << R"({"tick":)" << play.tick().raw << R"(,"crash":")" << cause.view() << "\"}\n";
    for (const char* folder : repro_folders) {
        const int file = folder == nullptr || *folder == '\0' ? -1 : create_repro_file(folder, path);
        if (file < 0) continue;
        const bool written = write_all(file, play.header(), journal, last_line.view());
        if (close(file) == 0 && written) return true;
        unlink(path.c_str());
    }
    return false;
}

void print_cause(const CrashScope* play, std::string_view cause) {
    CrashText text;
    text << "error: redoubt crashed";
    if (play != nullptr) text << " at tick " << play->tick().raw;
    (text << ": ").printable(cause) << "\nThis is a bug in redoubt, not in your input.\n";
    write_all(STDERR_FILENO, text.view());
}

void print_repro(const CrashScope* play, std::string_view path) {
    CrashText text;
    if (play == nullptr) {
        text << "No game was being played, so no replay of the crash was saved.\n";
    } else if (path.empty()) {
        text << "The replay could not be saved: set REDOUBT_CRASH_DIR to a writable folder.\n";
    } else {
        (text << "The replay was saved as ").printable(path) << "\nTo play it again: redoubt replay ";
        text.shell_word(path) << "\n";
    }
    write_all(STDERR_FILENO, text.view());
}

/// Prints the result, if one was asked for. `message` is JSON, and `members` follow the "error".
void print_json_error(std::string_view code, std::string_view message, const auto&... members) {
    const std::string* opening = json_opening;
    if (opening == nullptr) return;
    const char last = (*opening)[opening->find_last_not_of(" \n")];
    write_all(STDOUT_FILENO, *opening, last == '{' || last == ',' ? "" : ",",
              R"("ok":false,"error":{"code":")", code, R"(","message":)", message, "}", members..., "}\n");
}

void print_json_crash(const CrashScope* play, std::string_view cause, std::string_view repro) {
    const CrashText message = CrashText().json_string(cause);
    const CrashText tick = play == nullptr ? CrashText() << "null" : CrashText() << play->tick().raw;
    const CrashText path = repro.empty() ? CrashText() << "null" : CrashText().json_string(repro);
    print_json_error("crash", message.view(), R"(,"status":"crash","failure":{"tick":)", tick.view(),
                     R"(,"message":)", message.view(), R"(},"repro":)", path.view());
}

/// `abandon_play` has raised the signal itself, so no lock is held and any function may be called.
[[noreturn]] void report_fault(const SimulationFault& fault, const CrashScope* play) {
    using enum SimulationFault::Kind;
    CrashText path;
    const bool is_saved =
        play != nullptr && fault.kind != cannot_start &&
        save_repro(*play, CrashText() << (fault.kind == timeout ? "timeout" : "crash"), path);
    _exit(static_cast<int>(fault_reporter(fault, play != nullptr ? std::optional(play->tick()) : std::nullopt,
                                          is_saved ? path.c_str() : "")));
}

void on_fatal_signal(int signal, siginfo_t* details, void* interrupted) {
    if (std::exchange(thread_is_reporting, true)) {
        write_all(STDERR_FILENO, "The report ends here: the stack or the memory is too damaged to read.\n");
        _exit(static_cast<int>(crash_exit_code));
    }
    claim_the_exit();

    const CrashScope* play = CrashScope::current();
    if (simulation_fault() != nullptr && fault_reporter) report_fault(*simulation_fault(), play);
    CrashText cause;
    describe_crash(signal, cause);
    print_cause(play, cause.view());

    CrashText path;
    const bool is_saved =
        play != nullptr && save_repro(*play, CrashText() << "SIG" << sigabbrev_np(signal), path);
    const std::string_view repro = is_saved ? path.view() : "";
    print_repro(play, repro);
    print_json_crash(play, cause.view(), repro);
    // The stack comes last, because walking a damaged one can fault again.
    print_crash_stack(CrashStack::of_signal(*details, *static_cast<ucontext_t*>(interrupted)));
    _exit(static_cast<int>(crash_exit_code));
}

void on_interrupt(int /*signal*/, siginfo_t* /*details*/, void* /*interrupted*/) {
    claim_the_exit();
    write_all(STDERR_FILENO, "interrupted\n");
    print_json_error("interrupted", R"("interrupted")");
    _exit(static_cast<int>(ExitCode::interrupted));
}

/// Nothing has been unwound when an exception finds no handler, so the stack still shows the throw.
[[noreturn]] void on_terminate() {
    try {
        if (const std::exception_ptr exception = std::current_exception()) std::rethrow_exception(exception);
    } catch (const std::exception& exception) {
        uncaught_exception = exception.what();
    } catch (...) {
        uncaught_exception = "of an unknown type";
    }
    std::abort();
}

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

void describe_crash(int signal, CrashText& cause) {
    if (const SimulationFault* fault = simulation_fault())
        cause << fault->cause;
    else if (const Assertion* assertion = failed_assertion())
        cause << "assertion '" << assertion->condition << "' failed at " << assertion->file << ":"
              << assertion->line;
    else if (uncaught_exception != nullptr)
        cause << "uncaught exception: " << std::string_view(uncaught_exception).substr(0, 500);
    else
        cause << "SIG" << sigabbrev_np(signal) << " (" << sigdescr_np(signal) << ")";
}

void handle_signal(int signal, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action{};
    action.sa_sigaction = handler;
    // With SA_NODEFER a fault within a handler comes back to it, and the exit code is still ours.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    sigemptyset(&action.sa_mask);
    for (const int held : {SIGINT, SIGALRM}) sigaddset(&action.sa_mask, held);
    sigaction(signal, &action, nullptr);
}

void report_faults_with(FaultReporter reporter) { fault_reporter = std::move(reporter); }

void exit_on_crash_with(ExitCode code) { crash_exit_code = code; }

void install_crash_handler() {
    repro_folders = {std::getenv("REDOUBT_CRASH_DIR"), ".", std::getenv("TMPDIR"), "/tmp"};
    ensure_signal_stack();
    std::set_terminate(on_terminate);
    for (const int signal : kFatalSignals) handle_signal(signal, on_fatal_signal);
    handle_signal(SIGINT, on_interrupt);
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void print_json_on_crash(std::string opening) {
    delete json_opening.exchange(opening.empty() ? nullptr : new std::string(std::move(opening)));
}

void ensure_signal_stack() { thread_local const SignalStack stack; }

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

// A sanitizer's finding would otherwise exit with 1, which reads as a failed check, and leave no repro.
// NOLINTBEGIN(readability-identifier-naming): the sanitizers look for these names.
extern "C" const char* __asan_default_options() { return "abort_on_error=1"; }
extern "C" const char* __ubsan_default_options() { return "abort_on_error=1"; }
// NOLINTEND(readability-identifier-naming)
