#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/io/result.hpp"

namespace redoubt::log {

enum class Level : std::uint8_t { trace, debug, info, warning, error, off };

struct Options {
    /// The names of all modules, against which `filters` are checked.
    std::span<const std::string_view> modules{};
    Level level = Level::warning;
    /// Each a comma-separated list of LEVEL or MODULE=LEVEL. Later ones win.
    std::vector<std::string> filters{};
    /// A file to which the log is appended, with times, from `info` at the least unless a filter says so.
    std::optional<std::string> file{};
};

/// Sets up the log, while no other thread uses it. Until then, warnings and errors go to standard error.
Result<> configure(const Options& options);

/// One part of a program, as the log and its filters name it.
struct Module {
    std::string_view name;

    bool enabled(Level level) const;
    void write(Level level, std::string_view message) const;

    /// Logs a diagnostic at its own severity, the way a compiler prints it.
    void report(const Diagnostic& diagnostic) const;

    /// Formats the message only if it will be seen.
    template <class... Args>
    void operator()(Level level, fmt::format_string<Args...> format, Args&&... args) const {
        if (enabled(level)) write(level, fmt::format(format, static_cast<Args&&>(args)...));
    }
};

/// From "trace" to "off".
std::span<const std::string_view> level_names();

/// The name of the least level that a module shows.
std::string_view shown_level(std::string_view module);

/// `level` must be one of `level_names`.
void show_level(std::string_view module, std::string_view level);

}  // namespace redoubt::log
