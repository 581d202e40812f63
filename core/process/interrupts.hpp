#pragma once

#include <csignal>

namespace redoubt {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP do not end the process but wait to be asked about, so that it
/// can stop its children and report. For a process with one thread.
class Interrupts {
public:
    Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;
    ~Interrupts();

    /// Whether one has come so far.
    bool happened();

    /// Lets one that has come have its usual effect after all, once this object ends.
    void pass_on();

    /// Becomes readable when one comes, for `poll`.
    int descriptor() const { return descriptor_; }

private:
    sigset_t usual_mask_{};  ///< The signals that were blocked before.
    int descriptor_ = -1;
    int signal_ = 0;  ///< The latest that came.
};

}  // namespace redoubt
