#include "report/batch/github.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "report/batch/digest.hpp"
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

std::string annotation_of(const FailureGroup& group) {
    const Node example = group.example;
    const std::string file = example["file"].text();
    const std::int64_t line =
        example["error"]["file"].text() == file ? example["error"]["line"].integer() : 0;
    const std::string title = fmt::format("{}: {}", counted(group.count(), "replay"), describe_kind(example));

    // The log shows the message alone, so that names the file too.
    const std::string message =
        fmt::format("{}: {}\n{}rerun: {}", file, describe_failure(example),
                    describe_evidence(example["failure"], kMostAnnotationLines), example["rerun"].text());
    return fmt::format(
        "::error file={}{},title={}::{}\n", as_property(file.substr(file.starts_with("./") ? 2 : 0)),
        line > 0 ? fmt::format(",line={}", line) : "", as_property(title), as_message(message));
}

}  // namespace

std::string github_annotations(Node batch) {
    const std::vector<FailureGroup> groups = failure_groups(batch, Novelty::fresh);
    std::string lines;
    for (const FailureGroup& group : std::span(groups).first(std::min(groups.size(), kMostAnnotations)))
        lines += annotation_of(group);
    if (const std::int64_t fixed = batch["fixed"].integer(); fixed > 0 && groups.size() < kMostAnnotations)
        lines += fmt::format("::notice title=Known failures that now pass::Remove {} from the list\n",
                             counted(fixed, "replay"));
    return lines;
}

}  // namespace redoubt::report
