#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "core/debug/crash_scope.hpp"
#include "core/io/file.hpp"
#include "core/io/json_writer.hpp"
#include "core/process/exit_code.hpp"
#include "report/forms.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/files/command_files.hpp"

namespace redoubt::cli {

inline constexpr Option kJson{"--json", "", "Print the result as one JSON document"};
inline constexpr Option kOutput{"-o,--output", "FILE",
                                "Write a file in the format that its extension names; .json saves the result",
                                Option::Count::any};

inline constexpr Option kJunit{"--junit", "FILE", "Write JUnit XML, and a folder of any pictures beside it"};

inline constexpr Option kVerbose{"-v,--verbose", "",
                                 "Log more; give it twice to log every command of a play"};
inline constexpr Option kQuiet{"-q,--quiet", "", "Log only errors, and show no progress"};
inline constexpr Option kLogFilter{
    "--log", "FILTER", "Set log levels, such as debug or play=debug,content=off", Option::Count::any};
inline constexpr Option kLogFile{"--log-file", "FILE", "Also append the log to this file"};

using ResultWriter = std::function<void(json::Writer& out)>;

inline ExitCode exit_code_for(bool passed) { return passed ? ExitCode::ok : ExitCode::check_failed; }

/// A file that is made from the result.
struct Report {
    std::string path;
    FileKind kind;
};

/// One run of a subcommand: its arguments, the files that it has read, and the one way out for its result.
class Invocation {
public:
    Invocation(const Ruleset& rules, std::string_view command, Arguments arguments, bool has_reports);

    /// Whether the subcommand can write pages, Markdown and JUnit at all.
    bool has_reports() const { return has_reports_; }

    const Arguments& arguments() const { return arguments_; }

    const Ruleset& rules() const { return context_.rules; }
    ToolContext& context() { return context_; }
    CommandFiles& files() { return context_.files; }

    /// Reserves the files of the result and its reports.
    Result<> reserve_outputs();

    /// The files that -o names with this extension.
    std::vector<std::string> outputs(std::string_view extension) const;

    /// The one -o that is not a result, for a subcommand that fills a folder.
    Result<std::string> output_folder() const;

    /// Makes the result JSON even without --json, or leaves standard output to the subcommand.
    enum class StdoutMode : std::uint8_t { text, json, none };
    StdoutMode stdout_mode = StdoutMode::text;

    /// The result names the build that did the work, if that is not this one.
    std::optional<std::string> credited_build;

    /// The result names the words of the command line that changed the game.
    std::vector<std::string> overrides;

    /// For a subcommand with reports, overwrites them and an earlier run's result with "unfinished".
    /// However the process ends after this, that run's verdict cannot be taken for this one's.
    void begin();

    /// Saves the result, writes its reports and prints it. Returns `code`, or `cannot_run` if a file could
    /// not be written, which keeps nothing else from being done.
    Result<ExitCode> answer(ExitCode code, const report::Forms& forms);

    /// The same for a result that passes or fails by the verdict of its forms.
    Result<ExitCode> answer(const report::Forms& forms) {
        return answer(exit_code_for(forms.verdict.passed()), forms);
    }

    /// The same for a result that already has its header and its JSON, such as one that was saved.
    Result<ExitCode> deliver(ExitCode code, const ResultHeader& header, const report::Forms& forms,
                             std::string_view json);

    /// Reports that the subcommand could not run, also in its result and reports. `write` may add to the
    /// result.
    ExitCode fail(const Diagnostic& error, const ResultWriter& write = {});

    /// Reports that an attached game has ended the command, as a FaultReporter does.
    ExitCode report_fault(const SimulationFault& fault, std::optional<Tick> tick, const std::string& repro);

    /// Writes a result. An earlier one is kept beside it, unless this is a whole result of the same command.
    Result<> save_result(const std::string& path, std::string_view result, ExitCode code);

    /// The header of a result that ends with this code.
    ResultHeader header(ExitCode code) const;

    /// What every result of this invocation begins with: an object that is not closed yet.
    std::string result_opening() const;

    /// What reads a time of the game, for `Arguments::parsed`.
    auto time_parser() const {
        return [this](std::string_view text) { return parse_time(text, tick_rate); };
    }

    /// That of the rules, or of the results that are being merged.
    TickRate tick_rate;

private:
    std::string failure_document(std::span<const Diagnostic> errors, const ResultWriter& write = {}) const;
    bool is_only_an_output(const std::string& path);
    void write_failing_reports(std::span<const Report> reports, std::span<const Diagnostic> errors);

    std::string_view command_;
    Arguments arguments_;
    ToolContext context_;
    bool has_reports_;
    std::map<std::string, std::string> set_aside_;  ///< Where `begin` moved the earlier result of each path.
};

/// Writes to standard output, and fails if that is closed or full.
Result<> print(std::string_view text);

}  // namespace redoubt::cli
