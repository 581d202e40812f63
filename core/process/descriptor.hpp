#pragma once

#include <array>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace redoubt {

/// A file descriptor that is closed at its end.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    /// -1 unless it is open, which `poll` skips.
    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

    void never_block() const { fcntl(number_, F_SETFL, O_NONBLOCK); }

private:
    int number_ = -1;
};

/// No program that we start inherits either end. If the system has no pipe to give, neither is open.
struct Pipe {
    Descriptor reader;
    Descriptor writer;

    static Pipe open() {
        std::array ends{-1, -1};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
        return {Descriptor(ends[0]), Descriptor(ends[1])};
    }
};

}  // namespace redoubt
