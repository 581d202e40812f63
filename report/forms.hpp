#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/debug/console/style.hpp"
#include "report/html.hpp"
#include "report/junit.hpp"
#include "sim/tools/stored_result.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::report {

/// What GitHub takes for the summary of one step.
inline constexpr std::size_t kMostMarkdownBytes = std::size_t{1024} * 1024;

/// The forms in which one result can be shown. Each kind of result has a `forms_of` that fills in those it
/// has. They refer to the result, which must outlive them.
struct Forms {
    /// Writes its members of the JSON, which follow those of the header.
    std::function<void(json::Writer& out)> members{};

    std::function<std::string(const ResultHeader& header, console::Style style)> text{};

    /// Without `tests`, JUnit shows the result as one test, of this file and with this verdict.
    std::string file{};
    Verdict verdict{};

    std::function<Page(const ResultHeader& header)> page{};

    /// A summary of at most so many bytes. Without one, a Markdown file holds the text.
    std::function<std::string(const ResultHeader& header, std::size_t most_bytes)> markdown{};

    std::function<TestSuite(const ResultHeader& header)> tests{};
    std::function<std::string(const ResultHeader& header)> github_annotations{};
    std::function<std::string()> chrome_trace{};
    std::function<std::string()> folded_stacks{};
    std::function<std::string()> action_benchmark{};

    /// The result itself, if it was read back.
    std::shared_ptr<const void> owner{};
};

/// The forms of a result that has only JSON and text. `describe` takes it, and perhaps the header or
/// the tick rate.
template <class T>
Forms plain_forms(const T& result, auto describe, const Verdict& verdict = {}, const std::string& file = {}) {
    return {.members = [&result](json::Writer& out) { T::fields(result, json::FieldWriter{out}); },
            .text =
                [&result, describe](const ResultHeader& header, console::Style /*style*/) {
                    if constexpr (requires { describe(result); })
                        return describe(result);
                    else if constexpr (requires { describe(result, header); })
                        return describe(result, header);
                    else
                        return describe(result, header.tick_rate());
                },
            .file = file,
            .verdict = verdict};
}

/// Reads a stored result back, for `redoubt report`.
using Reopen = Result<Forms> (*)(const StoredResult& stored);

/// The Reopen of a kind of result.
template <class T, Forms (*kFormsOf)(const T&)>
Result<Forms> reopen(const StoredResult& stored) {
    REDOUBT_TRY_ASSIGN(T read, stored.read<T>());
    const auto result = std::make_shared<const T>(std::move(read));
    Forms forms = kFormsOf(*result);
    forms.owner = result;
    return forms;
}

/// The overrides and the ignored keys of a result, for any form of it to show beside the verdict.
std::vector<GameNote> game_notes(const ResultHeader& header);

/// The same as lines of text.
std::string describe_game_notes(const ResultHeader& header);

/// The text of a result, after the overrides and the ignored keys that its header names.
std::string to_text(const ResultHeader& header, const Forms& forms, console::Style style = {});

/// The result of a command that could not run.
struct ErrorResult {
    Diagnostic error;  ///< The first of `errors`.
    std::vector<Diagnostic> errors;

    static void fields(auto& self, auto&& field) {
        field("error", self.error);
        field("errors", self.errors);
    }
};

Forms error_forms(const ErrorResult& result);

}  // namespace redoubt::report
