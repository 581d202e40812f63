#include <filesystem>
#include <tuple>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "core/debug/console/line_editor.hpp"
#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/text.hpp"

namespace redoubt::console {

std::string history_path(std::string_view program) {
    const std::string state = environment("XDG_STATE_HOME");
    if (state.starts_with('/')) return fmt::format("{}/{}/history", state, program);
    const std::string home = environment("HOME");
    return home.empty() ? "" : fmt::format("{}/.local/state/{}/history", home, program);
}

std::vector<std::string> load_history(const std::string& path) {
    constexpr std::size_t kMaxBytes = 16 << 20;
    const Result<std::string> text = read_file(path, kMaxBytes);
    if (!text) return {};
    std::vector<std::string> lines;
    for (const std::string_view line : split(*text, '\n'))
        if (!trim(line).empty()) lines.push_back(printable(trim(line)));
    const bool is_overgrown = lines.size() >= 2 * kHistoryLines;
    if (lines.size() > kHistoryLines) lines.erase(lines.begin(), lines.end() - kHistoryLines);
    if (is_overgrown) std::ignore = write_file(path, fmt::format("{}\n", fmt::join(lines, "\n")));
    return lines;
}

void append_history(const std::string& path, std::string_view line) {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0) return;
    const std::string text = std::string(line) + '\n';
    std::ignore = write(file, text.data(), text.size());
    close(file);
}

}  // namespace redoubt::console
