#include "core/debug/console/terminal.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "core/debug/assert.hpp"
#include "core/process/crash_text.hpp"

namespace redoubt::console {

struct RawTerminal::State {
    std::string enter;
    std::string leave;
    State* outer = nullptr;
    bool is_terminal = is_interactive();
    termios usual_modes{};
    std::array<struct sigaction, NSIG> usual_actions{};
    std::array<int, 2> notices{};  ///< A pipe, through which a handler names its signal to `wait`.
};

namespace {

using State = RawTerminal::State;

constexpr std::array kNoticed = {SIGINT, SIGWINCH, SIGTSTP};
constexpr std::array kFatal = {SIGHUP, SIGQUIT, SIGTERM, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};

// A signal handler takes no arguments of ours. Whatever one reaches in this file is async-signal-safe.
std::atomic<State*> innermost = nullptr;

void restore(const State& state) {
    if (!state.is_terminal) return;
    write_all(STDOUT_FILENO, state.leave);
    tcsetattr(STDIN_FILENO, TCSANOW, &state.usual_modes);
}

/// Returns the outermost state, which knows how things stood before any.
const State& restore_all(const State& state) {
    for (const State* each = &state;; each = each->outer) {
        restore(*each);
        if (each->outer == nullptr) return *each;
    }
}

/// Stops the process as Ctrl-Z would have, with the terminal fit for the shell meanwhile.
void suspend(const State& state) {
    termios modes{};
    tcgetattr(STDIN_FILENO, &modes);
    struct sigaction ours{};
    sigaction(SIGTSTP, &restore_all(state).usual_actions[SIGTSTP], &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, nullptr);
    if (!state.is_terminal) return;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    write_all(STDOUT_FILENO, state.enter);
}

void on_noticed(int signal, siginfo_t* /*details*/, void* /*interrupted*/) {
    const int saved_errno = errno;
    const State* state = innermost;
    if (signal == SIGTSTP) suspend(*state);
    const auto notice = static_cast<char>(signal);
    for (; state != nullptr; state = state->outer) write_all(state->notices[1], {&notice, 1});
    errno = saved_errno;
}

void on_fatal(int signal, siginfo_t* details, void* interrupted) {
    const struct sigaction& usual = restore_all(*innermost).usual_actions[static_cast<std::size_t>(signal)];
    sigaction(signal, &usual, nullptr);
    // A crash handler needs the place of the fault, which raising the signal again would lose.
    if ((usual.sa_flags & SA_SIGINFO) != 0)
        usual.sa_sigaction(signal, details, interrupted);
    else
        raise(signal);
}

void divert(State& state, int signal, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction& usual = state.usual_actions[static_cast<std::size_t>(signal)];
    sigaction(signal, nullptr, &usual);
    if (usual.sa_handler == SIG_IGN) return;
    struct sigaction action = usual;
    action.sa_sigaction = handler;
    // The handler must be able to raise its own signal.
    sigdelset(&action.sa_mask, signal);
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
    sigaction(signal, &action, nullptr);
}

}  // namespace

bool is_interactive() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

Size terminal_size(int descriptor) {
    winsize window{};
    if (ioctl(descriptor, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
        return {80, 24};
    return {window.ws_col, window.ws_row};
}

void show(std::string_view text) {
    std::fflush(stdout);
    write_all(STDOUT_FILENO, text);
}

RawTerminal::RawTerminal(std::string enter, std::string leave) : state_(std::make_unique<State>()) {
    state_->enter = std::move(enter);
    state_->leave = std::move(leave);
    state_->outer = innermost;
    const int piped = pipe2(state_->notices.data(), O_CLOEXEC | O_NONBLOCK);
    REDOUBT_ASSERT(piped == 0);
    if (state_->is_terminal) tcgetattr(STDIN_FILENO, &state_->usual_modes);
    innermost = state_.get();
    for (const int signal : kNoticed) divert(*state_, signal, on_noticed);
    for (const int signal : kFatal) divert(*state_, signal, on_fatal);
    if (!state_->is_terminal) return;

    termios modes = state_->usual_modes;
    modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    modes.c_lflag |= NOFLSH;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    show(state_->enter);
}

RawTerminal::~RawTerminal() {
    std::fflush(stdout);
    restore(*state_);
    const auto put_back = [&](int signal) {
        sigaction(signal, &state_->usual_actions[static_cast<std::size_t>(signal)], nullptr);
    };
    std::ranges::for_each(kNoticed, put_back);
    std::ranges::for_each(kFatal, put_back);
    innermost = state_->outer;
    for (const int end : state_->notices) close(end);
}

Input::Kind RawTerminal::wait(std::chrono::milliseconds patience, bool for_bytes) {
    std::array<pollfd, 2> sources = {{{state_->notices[0], POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}}};
    while (poll(sources.data(), for_bytes ? 2 : 1, static_cast<int>(patience.count())) < 0)
        if (errno != EINTR) return Input::Kind::end;
    // A handler may have run just after `poll` saw the keys that followed its Ctrl-C.
    if (char notice = 0; ::read(sources[0].fd, &notice, 1) == 1)
        return notice == SIGINT ? Input::Kind::interrupt : Input::Kind::redraw;
    return sources[1].revents != 0 ? Input::Kind::byte : Input::Kind::nothing;
}

Input RawTerminal::read(std::chrono::milliseconds patience) {
    Input input{wait(patience)};
    if (input.kind == Input::Kind::byte && ::read(STDIN_FILENO, &input.byte, 1) != 1)
        return {Input::Kind::end};
    return input;
}

int RawTerminal::unread() const {
    int count = 0;
    return state_->is_terminal && ioctl(STDIN_FILENO, FIONREAD, &count) == 0 ? count : 0;
}

bool KeyWatch::pressed(std::chrono::milliseconds patience) {
    if (pressed_) return true;
    // Bytes that were typed ahead would end every wait at once, so then new ones are found by counting.
    const Input::Kind kind = terminal_.wait(std::max(patience, {}), has_keys_ && typed_ahead_ == 0);
    pressed_ = kind == Input::Kind::interrupt || kind == Input::Kind::byte ||
               (typed_ahead_ > 0 && terminal_.unread() > typed_ahead_);
    return pressed_;
}

}  // namespace redoubt::console
