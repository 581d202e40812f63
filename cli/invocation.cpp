#include "cli/invocation.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include <unistd.h>

#include "cli/reports.hpp"
#include "cli/sim_options.hpp"
#include "core/debug/build.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/process/crash.hpp"
#include "report/escape.hpp"
#include "report/results.hpp"
#include "sim/interface/rules.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

/// A result's members and the items of its lists each get a line.
std::string document(const ResultHeader& header, const ResultWriter& write_members) {
    return to_json(header, write_members, 2) + '\n';
}

/// Failing to report an error adds nothing to it, so that is only logged at `info`.
void note_unreported(const Result<>& written) {
    if (!written) kCliLog(log::Level::info, "{}", to_string(written.error()));
}

/// An error begins with a file's name and quotes its text, and neither may give commands to a CI service.
void log_error(Diagnostic error) {
    for (std::string* text : {&error.where.file, &error.where.excerpt, &error.message})
        *text = report::without_workflow_commands(printable(*text));
    error.output = report::without_workflow_commands(error.output);
    kCliLog.report(error);
}

Result<> print_json(std::string_view result) {
    if (result.find("##[") == std::string_view::npos) return print(result);
    return print(report::json_without_workflow_commands(result));
}

report::ErrorResult error_result(std::span<const Diagnostic> errors) {
    return {errors.front(), {errors.begin(), errors.end()}};
}

}  // namespace

Invocation::Invocation(const Ruleset& rules, std::string_view command, Arguments arguments, bool has_reports)
    : tick_rate(rules.tick_rate()),
      command_(command),
      arguments_(std::move(arguments)),
      context_{rules},
      has_reports_(has_reports) {
    if (!arguments_.has(kQuiet)) context_.progress = standard_error_screen();
    context_.reserve_outputs = [this] { return reserve_outputs(); };
}

Result<> Invocation::reserve_outputs() {
    for (const std::string& path : outputs(".json"))
        REDOUBT_TRY(context_.files.reserve(path, FileKind::result));
    for (const auto& [path, kind] : reports_of(*this)) REDOUBT_TRY(context_.files.reserve(path, kind));
    return {};
}

Result<> Invocation::save_result(const std::string& path, std::string_view result, ExitCode code) {
    const bool is_whole = (code == ExitCode::ok || code == ExitCode::check_failed) && context_.errors.empty();
    const std::string earlier = command_with_verdict(opening_of(path));
    if (!earlier.empty() && (!is_whole || earlier != command_with_verdict(result)))
        return context_.files.write_keeping_previous(path, result);
    REDOUBT_TRY(context_.files.write(path, result));
    if (const auto aside = set_aside_.extract(path)) {
        std::error_code ignored;
        if (is_whole)
            std::filesystem::remove(aside.mapped(), ignored);
        else
            mention_previous(path, aside.mapped());
    }
    return {};
}

std::vector<std::string> Invocation::outputs(std::string_view extension) const {
    std::vector<std::string> paths;
    std::ranges::copy_if(arguments_.all(kOutput), std::back_inserter(paths),
                         [&](const std::string& path) { return extension_of(path) == extension; });
    return paths;
}

Result<std::string> Invocation::output_folder() const {
    std::vector<std::string> folders;
    std::ranges::copy_if(arguments_.all(kOutput), std::back_inserter(folders),
                         [](const std::string& path) { return extension_of(path) != ".json"; });
    if (folders.size() != 1 || folders.front().empty())
        return usage_error("name one folder to write into: -o DIR");
    REDOUBT_TRY(check_writable(folders.front() + "/probe"));
    return folders.front();
}

void Invocation::begin() {
    if (!has_reports_) return;
    std::vector<Report> reports = reports_of(*this);
    std::erase_if(reports, [](const Report& report) { return is_stream(report.path); });
    const Diagnostic unfinished{
        "unfinished", "the command has not finished: it is still running, or it was stopped or crashed"};
    write_failing_reports(reports, {&unfinished, 1});
    for (const std::string& path : outputs(".json")) {
        if (command_with_verdict(opening_of(path)) != command_ || !is_only_an_output(path)) continue;
        const Result<std::string> previous =
            write_file_keeping_previous(path, failure_document({&unfinished, 1}));
        if (previous) set_aside_[path] = *previous;
    }
}

Result<ExitCode> Invocation::answer(ExitCode code, const report::Forms& forms) {
    const ResultHeader head = header(code);
    const bool needs_json =
        arguments_.has(kJson) || stdout_mode == StdoutMode::json || arguments_.has(kOutput);
    return deliver(code, head, forms, needs_json ? document(head, forms.members) : "");
}

Result<ExitCode> Invocation::deliver(ExitCode code, const ResultHeader& header, const report::Forms& forms,
                                     std::string_view json) {
    std::vector<Diagnostic>& errors = context_.errors;
    for (const std::string& path : outputs(".json")) {
        if (const Result<> saved = save_result(path, json, code); !saved) errors.push_back(saved.error());
    }
    for (const Report& report : reports_of(*this)) {
        const Result<std::string> text = render_report(context_, report, header, forms, json);
        const Result<> written = text ? files().write(report.path, *text) : text.error();
        if (!written) write_failing_reports({&report, 1}, {&errors.emplace_back(written.error()), 1});
    }
    tell_github(arguments_, header, forms);
    print_json_on_crash({});
    Result<> printed;
    if (arguments_.has(kJson) || stdout_mode == StdoutMode::json)
        printed = errors.empty() ? print_json(json) : print_json(failure_document(errors, forms.members));
    else if (stdout_mode == StdoutMode::text)
        printed = print(report::to_text(header, forms, console::Style::of(STDOUT_FILENO)));
    if (!printed) errors.push_back(printed.error());
    // `fail` would put the error in the place of a result that is good.
    for (const Diagnostic& error : errors) log_error(error);
    return errors.empty() ? code : ExitCode::cannot_run;
}

ExitCode Invocation::fail(const Diagnostic& error, const ResultWriter& write) {
    if (context_.errors.empty()) context_.errors.push_back(error);
    for (const Diagnostic& each : context_.errors) log_error(each);
    const std::string result = failure_document(context_.errors, write);

    // An earlier run's result and reports must not stand in for this one's.
    context_.files.drop_claims();
    write_failing_reports(reports_of(*this), context_.errors);
    for (const std::string& path : outputs(".json")) {
        // To `report`, another command's result may be an input that a wildcard put right after -o.
        const std::string earlier = command_with_verdict(opening_of(path));
        if (is_only_an_output(path) && (command_ != "report" || earlier.empty() || earlier == command_))
            note_unreported(save_result(path, result, ExitCode::cannot_run));
    }
    const report::ErrorResult failure = error_result(context_.errors);
    if (has_reports_) tell_github(arguments_, header(ExitCode::cannot_run), report::error_forms(failure));
    if (arguments_.has(kJson)) note_unreported(print_json(result));
    return ExitCode::cannot_run;
}

ExitCode Invocation::report_fault(const SimulationFault& fault, std::optional<Tick> tick,
                                  const std::string& repro) {
    using enum SimulationFault::Kind;
    Diagnostic error{.code = {}, .message = std::string(fault.cause), .output = std::string(fault.output)};
    if (fault.kind == protocol || fault.kind == cannot_start) {
        error.code = fault.kind == protocol ? kProtocolCode : kCannotStartCode;
        if (!repro.empty()) error.message += ". The play up to there was saved as " + repro;
        return fail(error);
    }
    Status status = fault.kind == timeout ? Status::timeout : Status::crash;
    if (fault.kind == out_of_memory) status = Status::out_of_memory;
    error.code = to_string(status);
    FaultResult result{
        {error.code, error.message},
        {status, FailureDetails{.tick = tick, .message = error.message, .output = error.output}}};
    if (!repro.empty()) {
        std::vector<std::string> words{"redoubt", "replay", as_operand(result.repro.emplace(repro)), "--sim",
                                       std::string(fault.sim)};
        if (fault.kind != crash) arguments_.spell(std::array{kAnswerTimeout, kSimMemoryLimit}, words);
        result.rerun = shell_line(words);
    }
    context_.files.drop_claims();
    write_failing_reports(reports_of(*this), {&error, 1});
    has_reports_ = false;
    if (stdout_mode == StdoutMode::none) stdout_mode = StdoutMode::text;
    return *answer(ExitCode::check_failed, report::forms_of(result));
}

/// Not all inputs are known before the command has run, so a file that is named twice may be one.
bool Invocation::is_only_an_output(const std::string& path) {
    return path != "-" && arguments_.times_named(path) == 1 && !context_.files.is_input(path);
}

void Invocation::write_failing_reports(std::span<const Report> reports, std::span<const Diagnostic> errors) {
    if (reports.empty()) return;
    const report::ErrorResult failure = error_result(errors);
    const std::string json = failure_document(errors);
    for (const Report& report : reports) {
        // An export has no way to tell of an error.
        const Result<std::string> text =
            render_report(context_, report, header(ExitCode::cannot_run), report::error_forms(failure), json);
        if (text && is_only_an_output(report.path) && check_replaceable(report.path, report.kind))
            note_unreported(write_file(report.path, *text));
    }
}

ResultHeader Invocation::header(ExitCode code) const {
    ResultHeader header{.command = std::string(command_),
                        .build = credited_build.value_or(std::string(build_name())),
                        .ok = code == ExitCode::ok};
    if (code == ExitCode::cannot_run) return header;
    header.overrides = overrides;
    header.ignored_keys = context_.ignored_keys;
    if (tick_rate.second != kSecond) header.ticks_per_second = tick_rate.second.raw;
    return header;
}

std::string Invocation::result_opening() const {
    const std::string text = json::to_text(header(ExitCode::cannot_run));
    return text.substr(0, text.rfind(R"(,"ok":)"));
}

std::string Invocation::failure_document(std::span<const Diagnostic> errors,
                                         const ResultWriter& write) const {
    const report::ErrorResult failure = error_result(errors);
    return document(header(ExitCode::cannot_run), [&](json::Writer& out) {
        report::ErrorResult::fields(failure, json::FieldWriter{out});
        if (write) write(out);
    });
}

Result<> print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
        return {};
    return Diagnostic{"cannot-write",
                      fmt::format("cannot write to standard output: {}", to_lower(std::strerror(errno)))};
}

}  // namespace redoubt::cli
