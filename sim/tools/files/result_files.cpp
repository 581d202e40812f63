#include <algorithm>
#include <filesystem>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/tools/files/command_files.hpp"
#include "sim/tools/stored_result.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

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
