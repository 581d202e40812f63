#include "cli/invocation.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "cli/crash.hpp"
#include "cli/logs.hpp"
#include "core/debug/build.hpp"
#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "report/result.hpp"
#include "report/text.hpp"

namespace redoubt::cli {
namespace {

/// A result's members and the items of its lists each get a line.
constexpr int kOpenDepth = 2;

bool is_absent_or_result(const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return true;
    std::string opening(64, ' ');
    if (std::filesystem::is_regular_file(path, ignored))
        std::ifstream(path, std::ios::binary).read(opening.data(), std::ssize(opening));
    return opening.find(report::kResultFormat) != std::string::npos;
}

}  // namespace

Result<> Invocation::claim_output(const std::string& path) {
    if (path.empty() || path == "-")
        return usage_error(fmt::format("an output needs the name of a file, not {}", quote(path)));
    const auto is_it = [&](const std::string& other) { return is_same_file(path, other); };
    if (std::ranges::any_of(inputs_, is_it))
        return Diagnostic{"output-is-input",
                          "this is an input, and is left as it is; give the output another name",
                          {path}};
    if (std::ranges::any_of(claimed_, is_it))
        return Diagnostic{"output-twice", "two outputs have this name; give each its own", {path}};
    claimed_.push_back(path);
    return {};
}

Result<> Invocation::write_output(const std::string& path, std::string_view bytes) {
    REDOUBT_TRY(claim_output(path));
    REDOUBT_TRY(write_file(path, bytes));
    kCliLog(log::Level::info, "wrote {} ({} bytes)", path, bytes.size());
    return {};
}

std::vector<std::string> Invocation::outputs(std::string_view extension) const {
    std::vector<std::string> paths;
    std::ranges::copy_if(arguments_.all(kOutput), std::back_inserter(paths),
                         [&](const std::string& path) { return extension_of(path) == extension; });
    return paths;
}

Result<ExitCode> Invocation::answer(ExitCode code, const ResultWriter& write) {
    const std::string result = document(code, write);
    REDOUBT_TRY(save(result));
    print_json_on_crash({});
    if (arguments_.has(kJson) || form_ == Form::json) {
        REDOUBT_TRY(print(result));
    } else if (form_ == Form::text) {
        REDOUBT_TRY_ASSIGN(const std::string text, report::to_text(result));
        REDOUBT_TRY(print(text));
    }
    return code;
}

Diagnostic Invocation::first_of(std::vector<Diagnostic> errors) {
    errors_ = std::move(errors);
    return errors_.front();
}

ExitCode Invocation::fail(const Diagnostic& error, const ResultWriter& write) {
    if (errors_.empty()) errors_.push_back(error);
    for (const Diagnostic& each : errors_) kCliLog.report(each);
    const std::string result = document(ExitCode::cannot_run, [&](json::Writer& out) {
        out.key("error").object([&] { write_diagnostic(out, error); });
        write_diagnostics(out.key("errors"), errors_);
        if (write) write(out);
    });

    // An earlier result must not stand in for this one. Any other file could be an input that is not known
    // yet. Failing to report the error adds nothing to it, so that is only logged at `info`.
    const auto note = [](const Result<>& written) {
        if (!written) kCliLog(log::Level::info, "{}", to_string(written.error()));
    };
    claimed_.clear();
    for (const std::string& path : outputs(".json")) {
        if (is_absent_or_result(path)) note(write_output(path, result));
    }
    if (arguments_.has(kJson)) note(print(result));
    return ExitCode::cannot_run;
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
    out.member("build", build_name());
}

std::string Invocation::document(ExitCode code, const ResultWriter& write) const {
    std::string text;
    json::Writer out(text, kOpenDepth);
    out.object([&] {
        write_opening(out);
        out.member("ok", code == ExitCode::ok);
        write(out);
    });
    text += '\n';
    return text;
}

Result<> Invocation::save(std::string_view result) {
    for (const std::string& path : outputs(".json")) REDOUBT_TRY(write_output(path, result));
    return {};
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
