#include "cli/invocation.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "cli/crash.hpp"
#include "cli/logs.hpp"
#include "cli/reports.hpp"
#include "core/debug/build.hpp"
#include "core/io/file.hpp"
#include "core/io/json_lists.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"
#include "report/escape.hpp"

namespace redoubt::cli {
namespace {

/// A result's members and the items of its lists each get a line.
constexpr int kOpenDepth = 2;

/// The members that every result begins with fit in this.
constexpr std::size_t kResultOpeningBytes = 512;

/// The command that wrote a result, read from its opening. Empty if the file holds no verdict to keep.
std::string command_with_verdict(std::string_view result) {
    const std::vector<std::string_view> parts = split(result.substr(0, kResultOpeningBytes), '"');
    const auto command = std::ranges::find(parts, "command");
    const auto ok = std::ranges::find(parts, "ok");
    const bool is_error = parts.end() - ok > 2 && ok[2] == "error";
    return is_error || parts.end() - command < 3 ? "" : std::string(command[2]);
}

/// Failing to report an error adds nothing to it, so that is only logged at `info`.
void note_unreported(const Result<>& written) {
    if (!written) kCliLog(log::Level::info, "{}", to_string(written.error()));
}

/// An error begins with a file's name and quotes its text, and neither may give commands to a CI service.
void log_error(Diagnostic error) {
    for (std::string* text : {&error.where.file, &error.where.excerpt, &error.message})
        *text = report::without_workflow_commands(printable(*text));
    kCliLog.report(error);
}

Result<> print_json(std::string_view result) {
    if (result.find("##[") == std::string_view::npos) return print(result);
    return print(report::json_without_workflow_commands(result));
}

}  // namespace

Result<> Invocation::reserve_outputs() {
    for (const std::string& path : outputs(".json")) REDOUBT_TRY(files_.reserve(path, FileKind::result));
    for (const auto& [path, kind] : reports_of(*this)) REDOUBT_TRY(files_.reserve(path, kind));
    return {};
}

Result<> Invocation::save_result(const std::string& path, std::string_view result, ExitCode code) {
    const bool is_whole = (code == ExitCode::ok || code == ExitCode::check_failed) && errors_.empty();
    const std::string earlier = command_with_verdict(opening_of(path));
    if (!earlier.empty() && (!is_whole || earlier != command_with_verdict(result)))
        return files_.write_keeping_previous(path, result);
    REDOUBT_TRY(files_.write(path, result));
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
        const std::string opening = opening_of(path);
        if (kind_of(opening) != FileKind::result || command_with_verdict(opening) != command_ ||
            !is_only_an_output(path))
            continue;
        const Result<std::string> previous =
            write_file_keeping_previous(path, failure_document({&unfinished, 1}));
        if (previous) set_aside_[path] = *previous;
    }
}

Result<ExitCode> Invocation::answer(ExitCode code, const ResultWriter& write) {
    return deliver(code, document(code, write), write);
}

Result<ExitCode> Invocation::repeat(ExitCode code, std::string result) {
    return deliver(code, std::move(result), {});
}

Result<ExitCode> Invocation::deliver(ExitCode code, std::string result, const ResultWriter& write) {
    for (const std::string& path : outputs(".json")) {
        if (const Result<> saved = save_result(path, result, code); !saved) errors_.push_back(saved.error());
    }
    const bool is_json = arguments_.has(kJson) || form_ == Form::json;
    const bool is_text = !is_json && form_ == Form::text;

    // The result of `state` can be huge, so it is parsed only for a reader.
    std::optional<report::Parsed> parsed;
    if (is_text || !reports_of(*this).empty() || is_under_github()) {
        REDOUBT_TRY_ASSIGN(parsed, report::Parsed::of("the result", std::exchange(result, {})));
        for (const Report& report : reports_of(*this)) {
            const Result<> written = write_report(*this, report, *parsed);
            if (!written) write_failing_reports({&report, 1}, {&errors_.emplace_back(written.error()), 1});
        }
        tell_github(*this, parsed->root());
    }

    print_json_on_crash({});
    const std::string_view whole = parsed ? parsed->text() : result;
    Result<> printed;
    if (is_json) printed = errors_.empty() ? print_json(whole) : print_json(failure_document(errors_, write));
    if (is_text) printed = print_text(parsed->root());
    if (!printed) errors_.push_back(printed.error());

    // `fail` would put the error in the place of a result that is good.
    for (const Diagnostic& error : errors_) log_error(error);
    return errors_.empty() ? code : ExitCode::cannot_run;
}

Diagnostic Invocation::first_of(std::vector<Diagnostic> errors) {
    errors_ = std::move(errors);
    return errors_.front();
}

ExitCode Invocation::fail(const Diagnostic& error, const ResultWriter& write) {
    if (errors_.empty()) errors_.push_back(error);
    for (const Diagnostic& each : errors_) log_error(each);
    const std::string result = failure_document(errors_, write);

    // An earlier run's result and reports must not stand in for this one's.
    files_.drop_claims();
    write_failing_reports(reports_of(*this), errors_);
    for (const std::string& path : outputs(".json")) {
        // To `report`, another command's result may be an input that a wildcard put right after -o.
        const std::string earlier = command_with_verdict(opening_of(path));
        if (is_only_an_output(path) && (command_ != "report" || earlier.empty() || earlier == command_))
            note_unreported(save_result(path, result, ExitCode::cannot_run));
    }
    if (has_reports_ && is_under_github()) tell_github(*this, report::Parsed::ours(result).root());
    if (arguments_.has(kJson)) note_unreported(print_json(result));
    return ExitCode::cannot_run;
}

/// Not all inputs are known before the command has run, so a file that is named twice may be one.
bool Invocation::is_only_an_output(const std::string& path) {
    const auto is_it = [&](const std::string& other) { return is_same_file(path, other); };
    return path != "-" && std::ranges::count_if(arguments_.values(), is_it) == 1 && !files_.is_input(path);
}

void Invocation::write_failing_reports(std::span<const Report> reports, std::span<const Diagnostic> errors) {
    if (reports.empty()) return;
    const report::Parsed result = report::Parsed::ours(failure_document(errors));
    for (const auto& [path, kind] : reports) {
        const std::optional<std::string> text = failing_report(kind, result);
        if (text && is_only_an_output(path) && check_replaceable(path, kind))
            note_unreported(write_file(path, *text));
    }
}

std::string Invocation::result_opening() const {
    std::string text;
    json::Writer out(text);
    out.object([&] { write_opening(out); });
    text.pop_back();
    return text;
}

void Invocation::write_opening(json::Writer& out) const {
    out.member("format", report::kResultFormat);
    out.member("version", report::kResultVersion);
    out.member("command", command_);
    out.member("build", build_.value_or(std::string(build_name())));
}

std::string Invocation::document(ExitCode code, const ResultWriter& write) const {
    std::string text;
    json::Writer out(text, kOpenDepth);
    out.object([&] {
        write_opening(out);
        out.member("ok", code == ExitCode::ok);
        if (code != ExitCode::cannot_run) {
            write_unless_empty(out, "overrides", game_notes_.overrides);
            write_unless_empty(out, "ignored_keys", game_notes_.ignored_keys);
        }
        write(out);
    });
    text += '\n';
    return text;
}

std::string Invocation::failure_document(std::span<const Diagnostic> errors,
                                         const ResultWriter& write) const {
    return document(ExitCode::cannot_run, [&](json::Writer& out) {
        out.key("error").object([&] { write_diagnostic(out, errors.front()); });
        write_diagnostics(out.key("errors"), errors);
        if (write) write(out);
    });
}

std::string extension_of(const std::string& path) {
    return to_lower(std::filesystem::path(path).extension().string());
}

Result<> print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
        return {};
    return Diagnostic{"cannot-write",
                      fmt::format("cannot write to standard output: {}", to_lower(std::strerror(errno)))};
}

void write_diagnostic(json::Writer& out, const Diagnostic& diagnostic) {
    const auto write_number = [&](std::string_view key, int number) {
        number > 0 ? out.member(key, number) : out.key(key).null();
    };
    out.member("code", diagnostic.code);
    diagnostic.where.file.empty() ? out.key("file").null() : out.member("file", diagnostic.where.file);
    write_number("line", diagnostic.where.line);
    write_number("column", diagnostic.where.column);
    out.member("message", diagnostic.message);
}

void write_diagnostics(json::Writer& out, std::span<const Diagnostic> diagnostics) {
    out.array([&] {
        for (const Diagnostic& diagnostic : diagnostics)
            out.object([&] { write_diagnostic(out, diagnostic); });
    });
}

}  // namespace redoubt::cli
