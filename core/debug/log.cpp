#include "core/debug/log.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>

#include <spdlog/details/os.h>
#include <spdlog/sinks/basic_file_sink.h>

#include "core/io/environment.hpp"
#include "core/io/text.hpp"

namespace redoubt::log {
namespace {

constexpr std::array<std::string_view, 6> kLevelNames{"trace", "debug", "info", "warning", "error", "off"};
constexpr std::array<std::string_view, 6> kLevelColours{"2", "36", "32", "1;33", "1;31", "0"};

std::string_view name_of(Level level) { return kLevelNames[static_cast<std::size_t>(level)]; }

/// The least level that each module lets through to one destination.
struct Thresholds {
    Level others = Level::warning;
    std::map<std::string, Level, std::less<>> modules{};

    Level of(std::string_view module) const {
        const auto found = modules.find(module);
        return found == modules.end() ? others : found->second;
    }
    bool pass(std::string_view module, Level level) const {
        return level != Level::off && level >= of(module);
    }
};

struct Log {
    Thresholds console{};
    Thresholds file{Level::off};
    std::unique_ptr<spdlog::sinks::sink> file_sink{};
    std::atomic<bool> file_failed = false;

    bool file_takes(std::string_view module, Level level) const {
        return !file_failed && file.pass(module, level);
    }
};

Log& the_log() {
    static Log log;
    return log;
}

Result<Level> parse_level(std::string_view word) {
    const auto* found = std::ranges::find(kLevelNames, word == "warn" ? "warning" : word);
    if (found != kLevelNames.end()) return static_cast<Level>(found - kLevelNames.begin());
    return Diagnostic{"log-filter",
                      fmt::format("unknown log level {}{}", quote(word), suggest(word, kLevelNames))};
}

/// Applies one LEVEL or MODULE=LEVEL.
Result<> apply_filter(std::string_view filter, std::span<const std::string_view> modules,
                      Thresholds& thresholds) {
    const std::size_t equals = filter.find('=');
    if (equals == std::string_view::npos) {
        if (std::ranges::find(modules, filter) != modules.end())
            return Diagnostic{"log-filter",
                              fmt::format("log module '{0}' needs a level, as in '{0}=debug'", filter)};
        REDOUBT_TRY_ASSIGN(const Level level, parse_level(filter));
        thresholds = {level};
        return {};
    }
    const std::string_view module = trim(filter.substr(0, equals));
    if (std::ranges::find(modules, module) == modules.end())
        return Diagnostic{"log-filter",
                          fmt::format("unknown log module {}{}", quote(module), suggest(module, modules))};
    REDOUBT_TRY_ASSIGN(const Level level, parse_level(trim(filter.substr(equals + 1))));
    thresholds.modules[std::string(module)] = level;
    return {};
}

Result<Thresholds> filtered(Level base, const Options& options) {
    Thresholds thresholds{base};
    for (const std::string& list : options.filters)
        for (const std::string_view filter : split(list, ','))
            REDOUBT_TRY(apply_filter(trim(filter), options.modules, thresholds));
    return thresholds;
}

/// The system's own words, with which spdlog ends its message.
std::string_view cause_of(const spdlog::spdlog_ex& error) {
    const std::string_view text = error.what();
    const std::size_t colon = text.rfind(": ");
    return colon == std::string_view::npos ? text : text.substr(colon + 2);
}

Result<std::unique_ptr<spdlog::sinks::sink>> open_file(const std::string& path) {
    try {
        std::unique_ptr<spdlog::sinks::sink> sink = std::make_unique<spdlog::sinks::basic_file_sink_mt>(path);
        sink->set_pattern("%Y-%m-%d %H:%M:%S.%e %v");
        return sink;
    } catch (const spdlog::spdlog_ex& error) {
        return Diagnostic{"log-file", fmt::format("cannot write the log: {}", cause_of(error)), {path}};
    }
}

/// Puts a line on standard error. On a terminal, the level's name at `label_at` is in colour.
void to_console(Level level, std::string line, std::size_t label_at) {
    if (environment("NO_COLOR").empty() && spdlog::details::os::in_terminal(stderr) &&
        spdlog::details::os::is_color_terminal()) {
        line.insert(label_at + name_of(level).size(), "\x1b[0m");
        line.insert(label_at, fmt::format("\x1b[{}m", kLevelColours[static_cast<std::size_t>(level)]));
    }
    line += '\n';
    std::fwrite(line.data(), 1, line.size(), stderr);
}

/// Flushes each line, so that a crash loses none. A full disk ends the file's log, not the program.
void to_file(std::string_view module, Level level, std::string_view text) {
    Log& log = the_log();
    try {
        const std::string line = fmt::format("{} [{}]: {}", name_of(level), module, text);
        log.file_sink->log({{}, spdlog::level::info, line});
        log.file_sink->flush();
    } catch (const spdlog::spdlog_ex& error) {
        if (!log.file_failed.exchange(true))
            to_console(Level::warning,
                       fmt::format("warning: cannot write the rest of the log file: {}", cause_of(error)), 0);
    }
}

}  // namespace

Result<> configure(const Options& options) {
    REDOUBT_TRY_ASSIGN(Thresholds console, filtered(options.level, options));
    Thresholds file{Level::off};
    std::unique_ptr<spdlog::sinks::sink> file_sink;
    if (options.file) {
        REDOUBT_TRY_ASSIGN(file, filtered(std::min(options.level, Level::info), options));
        REDOUBT_TRY_ASSIGN(file_sink, open_file(*options.file));
    }
    Log& log = the_log();
    log.console = std::move(console);
    log.file = std::move(file);
    log.file_sink = std::move(file_sink);
    log.file_failed = false;
    return {};
}

std::span<const std::string_view> level_names() { return kLevelNames; }

std::string_view shown_level(std::string_view module) { return name_of(the_log().console.of(module)); }

void show_level(std::string_view module, std::string_view level) {
    the_log().console.modules[std::string(module)] = *parse_level(level);
}

bool Module::enabled(Level level) const {
    const Log& log = the_log();
    return log.console.pass(name, level) || log.file_takes(name, level);
}

void Module::write(Level level, std::string_view message) const {
    const std::string text = printable(message);
    if (the_log().file_takes(name, level)) to_file(name, level, text);
    if (!the_log().console.pass(name, level)) return;
    // A warning is for the user, who need not know our modules.
    const std::string module = level < Level::warning ? fmt::format(" [{}]", name) : "";
    to_console(level, fmt::format("{}{}: {}", name_of(level), module, text), 0);
}

void Module::report(const Diagnostic& diagnostic) const {
    const Level level = diagnostic.severity == Severity::error ? Level::error : Level::warning;
    if (the_log().file_takes(name, level)) to_file(name, level, printable(to_string(diagnostic)));
    if (!the_log().console.pass(name, level)) return;
    const std::string place = printable(to_string({{}, {}, diagnostic.where}));
    to_console(level, to_compiler_style(diagnostic), place.size());
}

}  // namespace redoubt::log
