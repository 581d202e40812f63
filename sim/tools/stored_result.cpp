#include "sim/tools/stored_result.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/tools/files/command_files.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

std::optional<json::Value> error_of(json::Value result) {
    const std::optional<json::Value> error = result.find("error");
    return error && error->type() != json::Type::null ? error : std::nullopt;
}

bool was_written_by_report(const std::string& path) {
    const Result<StoredResult> stored = read_result(path);
    const Result<ResultHeader> header = stored ? stored->read<ResultHeader>() : stored.error();
    return header && header->command == "report";
}

/// CI services unpack the files of each job into a folder of its own, so the search goes all the way down.
Result<std::vector<std::string>> results_in(const std::string& folder, std::span<const std::string> outputs) {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        const std::string path = entry->path();
        const auto is_it = [&](const std::string& output) { return is_same_file(path, output); };
        std::error_code ignored;
        if (extension_of(path) != ".json" || entry->is_directory(ignored)) continue;
        if (std::ranges::none_of(outputs, is_it) || !was_written_by_report(path)) paths.push_back(path);
    }
    if (error)
        return Diagnostic{"cannot-read", "cannot search this folder: " + to_lower(error.message()), {folder}};
    if (paths.empty()) return Diagnostic{"no-results", "there are no .json files in this folder", {folder}};
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

Result<StoredResult> StoredResult::of(std::string name, std::string text) {
    StoredResult parsed;
    REDOUBT_TRY_ASSIGN(Source source, Source::decode(std::move(name), std::move(text)));
    parsed.source_ = std::make_unique<Source>(std::move(source));
    REDOUBT_TRY_ASSIGN(json::Document document, json::Document::parse(*parsed.source_, parsed.text()));
    parsed.document_ = std::make_unique<json::Document>(std::move(document));
    return parsed;
}

std::optional<std::string> StoredResult::error_message() const {
    const std::optional<json::Value> error = error_of(json());
    if (!error) return std::nullopt;
    return printable(error->find("message").value_or(*error).string().value_or(""));
}

Result<> check_result(const StoredResult& result) {
    const json::Value root = result.json();
    const auto refuse = [&](std::string code, std::string message) {
        return Diagnostic{std::move(code), std::move(message), {result.name()}};
    };
    if (const auto format = root.find("format"); !format || format->string() != kResultFormat)
        return refuse("bad-result", "this is not a Redoubt result; save one with -o FILE.json");

    // Nothing else can be relied on in a result of a later version.
    const std::int64_t version = root.find("version").value_or(root).integer().value_or(0);
    if (version > kResultVersion)
        return refuse(
            "unsupported-result",
            fmt::format("the result has format version {}, and this build reads up to {}; upgrade redoubt",
                        version, kResultVersion));
    if (version < 1) return refuse("bad-result", "this result is damaged: it has no 'version'");
    if (const std::optional<std::string> error = result.error_message())
        return refuse("failed-result", "the command that wrote this result could not run: " + *error);
    if (!root.find("ok").value_or(root).boolean())
        return refuse("bad-result", "this result is damaged: 'ok' is not true or false");
    return {};
}

std::string command_with_verdict(std::string_view opening) {
    const Result<Source> source = Source::decode("", std::string(opening.substr(0, kOpeningBytes)));
    if (!source || kind_of(opening) != FileKind::result) return {};
    const json::Document document = json::Document::parse_opening(*source);
    const Result<ResultHeader> header = json::parse<ResultHeader>(document.root(), "bad-result");
    return header && !error_of(document.root()) ? header->command : "";
}

Result<StoredResult> read_result(const std::string& path) {
    REDOUBT_TRY_ASSIGN(std::string text, read_file(path, kMostResultBytes));
    return StoredResult::of(path, std::move(text));
}

Result<std::vector<std::string>> find_results(std::span<const std::string> paths,
                                              std::span<const std::string> outputs, CommandFiles& files) {
    // They are noted first, so that no error is written over one of them.
    for (const std::string& path : paths) files.note_input(path);
    std::vector<std::string> results;
    for (const std::string& path : paths) {
        std::vector<std::string> found{path};
        if (std::error_code ignored; fs::is_directory(path, ignored)) {
            REDOUBT_TRY_ASSIGN(found, results_in(path, outputs));
        }
        for (const std::string& each : found) files.note_input(results.emplace_back(each));
    }
    return results;
}

}  // namespace redoubt
