#include "sim/attach/output_log.hpp"

#include <algorithm>
#include <array>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::attach {
namespace {

constexpr std::size_t kKeptLines = 16;

/// As Python, Node, Rust, C's assert, the sanitizers and our own host begin their last words. The calls of a
/// stack, and quoted source, are indented.
bool tells_of_error(std::string_view line) {
    constexpr std::array kMarks{"error", "exception", "assert", "panicked", "fatal", "terminate called"};
    if (line.starts_with("  what():")) return true;
    const std::string lower = to_lower(line);
    return !line.starts_with(' ') && !line.starts_with('\t') &&
           std::ranges::any_of(kMarks,
                               [&](const char* mark) { return lower.find(mark) != std::string::npos; });
}

}  // namespace

std::string excerpt_of(std::string_view line, std::size_t most_bytes) {
    const std::string_view shown = line.substr(0, utf8::character_start(line, most_bytes));
    return printable(shown) + (shown.size() < line.size() ? "..." : "");
}

void OutputLog::add(std::string_view line) {
    constexpr log::Module kLog{"sim"};
    if (trim(line).empty()) return;
    if (kLog.enabled(log::Level::info)) kLog(log::Level::info, "the game says: {}", excerpt_of(line, 4096));
    if (lines_.size() == kKeptLines) lines_.pop_front();
    lines_.push_back(excerpt_of(line));
}

void OutputLog::add_error(std::string_view line) {
    add(line);
    if (trim(line).empty()) return;
    const std::string_view shown = lines_.back();
    if (tells_of_error(shown)) {
        reason_ = trim(shown.substr(shown.starts_with("error: ") ? std::string_view("error: ").size() : 0));
        place_.clear();
    } else if (place_.empty() && shown.starts_with("  #") && shown.find(" at /usr/") == std::string::npos) {
        // Of the stack that our host prints, the innermost call that is not the standard library's.
        place_ = " in " + std::string(trim(shown.substr(std::min(shown.size(), shown.find(' ', 2)))));
    }
}

std::string OutputLog::tail() const {
    return join(lines_, "", [](const std::string& line) { return line + '\n'; });
}

}  // namespace redoubt::attach
