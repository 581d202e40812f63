#include "cli/bench/sibling.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/temporary_folder.hpp"
#include "core/io/text.hpp"
#include "core/process/process.hpp"
#include "report/bench/standing.hpp"

namespace redoubt::cli {

Result<BenchProgram> BenchProgram::find(Settings settings) {
    REDOUBT_TRY_ASSIGN(const std::string own, own_executable());
    std::string path = environment("REDOUBT_BENCH");
    if (path.empty()) path = std::filesystem::path(own).replace_filename("redoubt-bench").string();
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
        return Diagnostic{
            "no-benchmarks", "the program with the benchmarks is not there; './dev bench' builds it", {path}};
    return BenchProgram(std::move(path), std::move(settings));
}

Result<std::vector<report::StoredResult>> BenchProgram::list(std::string_view suite) const {
    return ask({std::string(suite)}, suite);
}

Result<report::StoredResult> BenchProgram::run(report::Node contest) const {
    const std::string name = fmt::format("{}/{}", contest["workload"].raw(), contest["size"].integer());
    REDOUBT_TRY_ASSIGN(std::vector<report::StoredResult> answers,
                       ask({contest["suite"].text(), name}, report::name_of_case(contest)));
    return std::move(answers.front());
}

Result<std::vector<report::StoredResult>> BenchProgram::ask(std::vector<std::string> words,
                                                            std::string_view subject) const {
    // An interrupt ends it and its children at once, and us only when their files are gone.
    Interrupts interrupts;
    REDOUBT_TRY_ASSIGN(const TemporaryFolder folder, TemporaryFolder::create());

    words.insert(words.begin(), path_);
    if (settings_.is_quick) words.emplace_back("--quick");
    if (!settings_.replay.empty()) {
        words.insert(words.end(), {"--play", folder / "play.replay"});
        REDOUBT_TRY(write_file(words.back(), settings_.replay));
    }
    // The commands that it times must not write to a CI step's summary.
    REDOUBT_TRY_ASSIGN(const ProcessEnd end, run_process(words, {.interrupts = &interrupts,
                                                                 .hidden_variables = "GITHUB_",
                                                                 .temporary_folder = folder.path()}));
    interrupts.pass_on();
    if (end.exit_code != 0) {
        const std::string said = printable(split(trim(end.err), '\n').back());
        return Diagnostic{"benchmark-failed",
                          fmt::format("on {} it exited with {}{}{}", subject, end.exit_code,
                                      said.empty() ? "" : " and said: ", said),
                          {path_}};
    }
    std::vector<report::StoredResult> answers;
    for (const std::string_view line : split(trim(end.out), '\n')) {
        REDOUBT_TRY_ASSIGN(answers.emplace_back(), report::StoredResult::of(path_, std::string(line)));
    }
    return answers;
}

}  // namespace redoubt::cli
