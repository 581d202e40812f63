#include "sim/tools/progress.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "core/debug/console/terminal.hpp"
#include "core/io/environment.hpp"
#include "core/math/integer.hpp"
#include "sim/interface/time.hpp"

namespace redoubt {
namespace {

using Style = ProgressScreen::Style;

constexpr std::string_view kEraseLine = "\r\x1b[K";

Style screen_style() {
    if (isatty(STDERR_FILENO) == 0 || environment("TERM") == "dumb") return Style::lines;
    return environment("NO_COLOR").empty() ? Style::coloured_bar : Style::bar;
}

void write_to_standard_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

int terminal_columns() { return console::terminal_size(STDERR_FILENO).width; }

}  // namespace

ProgressScreen standard_error_screen() {
    return {screen_style(), write_to_standard_error, terminal_columns, steady_ms};
}

Progress::Progress(ProgressScreen screen, std::string units, std::int64_t total)
    : screen_(std::move(screen)),
      units_(std::move(units)),
      total_(total),
      start_ms_(screen_.now_ms()),
      due_ms_(start_ms_ + period_ms()) {}

void Progress::advance(std::int64_t count) {
    done_ = std::min(done_ + count, total_);
    if (screen_.style == Style::silent || done_ == 0) return;
    const std::int64_t now_ms = screen_.now_ms();
    if (now_ms < due_ms_) return;
    due_ms_ = now_ms + period_ms();

    const std::int64_t elapsed_ms = now_ms - start_ms_;
    if (screen_.style == Style::lines) {
        screen_.write(fmt::format("{} ({}), {}\n", count_text(), percentage(), time_left(elapsed_ms)));
    } else {
        screen_.write(fmt::format("\r{}\x1b[K", bar_line(elapsed_ms)));
        is_bar_shown_ = true;
    }
}

void Progress::erase() {
    if (std::exchange(is_bar_shown_, false)) screen_.write(kEraseLine);
}

std::string Progress::bar_line(std::int64_t elapsed_ms) const {
    constexpr std::int64_t kShortestBar = 8;
    constexpr std::int64_t kLongestBar = 40;
    // A line that reaches the last column wraps on some terminals, and could then not be erased.
    const int room = std::max(screen_.columns() - 1, 0);
    const std::string brief = fmt::format("{:>4}  {}", percentage(), time_left(elapsed_ms));
    const std::string full = fmt::format("{}  {}", count_text(), brief);
    const std::int64_t length = std::min<std::int64_t>(room - std::ssize(full) - 3, kLongestBar);
    if (length < kShortestBar) return std::ssize(full) <= room ? full : brief.substr(0, room);

    const std::int64_t filled = length * done_ / total_;
    std::string bar(filled, '#');
    if (screen_.style == Style::coloured_bar) bar = fmt::format("\x1b[36m{}\x1b[0m", bar);
    return fmt::format("[{}{}] {}", bar, std::string(length - filled, '-'), full);
}

std::string Progress::count_text() const {
    const std::string total = std::to_string(total_);
    return fmt::format("{:>{}}/{} {}", done_, total.size(), total, units_);
}

std::string Progress::percentage() const { return fmt::format("{}%", 100 * done_ / total_); }

std::string Progress::time_left(std::int64_t elapsed_ms) const {
    const std::int64_t seconds = ceil_div(elapsed_ms * (total_ - done_) / done_, 1000);
    return clock_time({seconds}, {kOneTick}) + " left";
}

std::int64_t Progress::period_ms() const { return screen_.style == Style::lines ? 10'000 : 200; }

}  // namespace redoubt
