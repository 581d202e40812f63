#include "report/batch/forms.hpp"

#include <algorithm>
#include <functional>
#include <span>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/batch/wording.hpp"
#include "report/escape.hpp"
#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

constexpr std::size_t kMostAnnotations = 10;
constexpr std::size_t kMostAnnotationLines = 4;

std::string percent_encoded(std::string_view text, std::string_view special) {
    std::string encoded;
    for (const char c : without_workflow_commands(text)) {
        if (special.find(c) == std::string_view::npos)
            encoded += c;
        else
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string as_message(std::string_view text) { return percent_encoded(text, "%\r\n"); }
std::string as_property(std::string_view text) { return percent_encoded(text, "%\r\n:,"); }

std::string annotation_of(const BatchRow& example, std::int64_t count) {
    const std::string file = printable(example.replay.file);
    const int line =
        example.error && example.error->where.file == example.replay.file ? example.error->where.line : 0;
    const std::string title = fmt::format("{}: {}", counted(count, "replay"), describe_kind(example));
    // The log shows the message alone, so that names the file too.
    const std::string message =
        fmt::format("{}: {}\n{}rerun: {}", file, describe_failure(example.failure()),
                    describe_evidence(example.failure(), kMostAnnotationLines), printable(example.rerun));
    return fmt::format(
        "::error file={}{},title={}::{}\n", as_property(file.substr(file.starts_with("./") ? 2 : 0)),
        line > 0 ? fmt::format(",line={}", line) : "", as_property(title), as_message(message));
}

/// The workflow commands that annotate a GitHub run: an error for each group of new failures, up to the ten
/// that it shows, and a notice if known failures now pass.
std::string github_annotations(const BatchResult& batch) {
    const std::vector<FailureGroup> groups = new_failure_groups(batch);
    std::string lines;
    for (const FailureGroup& group : std::span(groups).first(std::min(groups.size(), kMostAnnotations)))
        lines += annotation_of(batch.rows[group.example_row], group.count);
    if (batch.totals.fixed > 0 && groups.size() < kMostAnnotations)
        lines += fmt::format("::notice title=Known failures that now pass::Remove {} from the list\n",
                             counted(batch.totals.fixed, "replay"));
    return lines;
}

Page batch_page(const BatchResult& batch, const ResultHeader& /*header*/) {
    const std::string_view word = batch.is_ok() ? "Passed" : "Failed";
    return {"batch", fmt::format("{}: {} of {} replays passed.", batch.interrupted ? "Interrupted" : word,
                                 batch.totals.passed, batch.totals.total)};
}

}  // namespace

Forms forms_of(const BatchResult& batch) {
    return {.members = [&batch](json::Writer& out) { BatchResult::fields(batch, json::FieldWriter{out}); },
            .text = std::bind_front(batch_text, std::cref(batch)),
            .page = std::bind_front(batch_page, std::cref(batch)),
            .markdown = std::bind_front(batch_markdown, std::cref(batch)),
            .tests_with_pictures = std::bind_front(batch_tests, std::cref(batch)),
            .github_annotations = std::bind_front(github_annotations, std::cref(batch))};
}

}  // namespace redoubt::report
