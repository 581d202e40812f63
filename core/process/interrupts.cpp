#include "core/process/interrupts.hpp"

#include <initializer_list>
#include <utility>

#include <sys/signalfd.h>
#include <unistd.h>

#include "core/debug/assert.hpp"

namespace redoubt {

Interrupts::Interrupts() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A blocked signal is kept even if it is ignored, which would undo `nohup`.
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
    }
    sigprocmask(SIG_BLOCK, &signals, &usual_mask_);
    descriptor_ = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    REDOUBT_ASSERT(descriptor_ >= 0);
}

Interrupts::~Interrupts() {
    // One that was answered may have come twice, from the terminal and from a wrapper.
    if (signal_ != 0) happened();
    close(descriptor_);
    sigprocmask(SIG_SETMASK, &usual_mask_, nullptr);
}

bool Interrupts::happened() {
    signalfd_siginfo signal{};
    while (read(descriptor_, &signal, sizeof signal) > 0) signal_ = static_cast<int>(signal.ssi_signo);
    return signal_ != 0;
}

void Interrupts::pass_on() {
    if (happened()) std::raise(std::exchange(signal_, 0));
}

}  // namespace redoubt
