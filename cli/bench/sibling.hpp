#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/result.hpp"

namespace redoubt::cli {

/// `redoubt-bench`, which holds the suites, so that this program never loads Google Benchmark or a peer. Each
/// case has a process to itself, and so a heap that no other has used.
class BenchProgram {
public:
    /// What every call is told.
    struct Settings {
        bool is_quick = false;
        std::string replay{};  ///< The text of the user's own play, if there is one.
    };

    static Result<BenchProgram> find(Settings settings);

    /// The cases of a suite, without results.
    Result<std::vector<report::StoredResult>> list(std::string_view suite) const;

    /// One of them again, with its results.
    Result<report::StoredResult> run(report::Node contest) const;

private:
    BenchProgram(std::string path, Settings settings)
        : path_(std::move(path)), settings_(std::move(settings)) {}

    Result<std::vector<report::StoredResult>> ask(std::vector<std::string> words,
                                                  std::string_view subject) const;

    std::string path_;
    Settings settings_;
};

}  // namespace redoubt::cli
