#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/process/clock.hpp"

namespace redoubt {

/// Where progress is shown, and the clock that it goes by.
struct ProgressScreen {
    enum class Style : std::uint8_t { silent, lines, bar, coloured_bar };

    Style style = Style::silent;
    std::function<void(std::string_view text)> write{};
    std::function<int()> columns{};
    std::function<std::int64_t()> now_ms = steady_ms;
};

/// Standard error: a bar on a terminal, and plain lines elsewhere.
ProgressScreen standard_error_screen();

/// Shows how far a job has come and how long it has left, unless the job is short. One thread at a time may
/// use it. A bar is erased at the end.
class Progress {
public:
    /// `units` names what is counted, in ASCII: "frames".
    Progress(ProgressScreen screen, std::string units, std::int64_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    /// Counts more units as done.
    void advance(std::int64_t count = 1);

    /// Takes the bar away, so that something else can be printed. A later `advance` brings it back.
    void erase();

private:
    std::string bar_line(std::int64_t elapsed_ms) const;
    std::string count_text() const;
    std::string percentage() const;
    std::string time_left(std::int64_t elapsed_ms) const;
    std::int64_t period_ms() const;

    ProgressScreen screen_;
    std::string units_;
    std::int64_t total_;
    std::int64_t done_ = 0;
    std::int64_t start_ms_;
    std::int64_t due_ms_;
    bool is_bar_shown_ = false;
};

}  // namespace redoubt
