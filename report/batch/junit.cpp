#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "core/io/base64.hpp"
#include "core/io/text.hpp"
#include "report/batch/wording.hpp"
#include "report/play_text.hpp"

namespace redoubt::report {
namespace {

constexpr std::size_t kMostFailureLines = 30;
constexpr std::size_t kIndexDigits = 5;
constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

bool is_safe_in_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}

/// "00012-leak.png". The index makes it unique, also among shards that write to one folder.
std::string picture_name(const BatchRow& row) {
    constexpr std::size_t kMostLetters = 60;
    std::string_view file = row.replay.file;
    file.remove_prefix(file.rfind('/') + 1);
    std::string stem(file.substr(0, std::min(file.rfind('.'), kMostLetters)));
    std::ranges::replace_if(stem, std::not_fn(is_safe_in_name), '_');
    return fmt::format("{:0{}}-{}.png", row.index, kIndexDigits, stem);
}

TestCase::Verdict junit_verdict(const BatchRow& row) {
    constexpr std::array kFailedChecks{Status::desync, Status::expectation, Status::invariant,
                                       Status::truncated};
    if (row.passed()) return TestCase::Verdict::passed;
    if (row.known || row.is_unfinished()) return TestCase::Verdict::skipped;
    return std::ranges::count(kFailedChecks, row.status()) > 0 ? TestCase::Verdict::failure
                                                               : TestCase::Verdict::error;
}

/// GitLab shows these and not the message, so they begin with it.
std::string details_of(const BatchRow& row) {
    std::string text = fmt::format("{}: {}\n{}", describe_kind(row), describe_failure(row.failure()),
                                   describe_evidence(row.failure(), kMostFailureLines));
    if (row.changes()) text += describe_newly_refused(*row.changes());
    if (row.last_commands && !row.last_commands->empty()) {
        text += "  last commands:\n";
        for (const GivenCommand& command : *row.last_commands)
            text += fmt::format("    {}\n", describe_command(command));
    }
    return text + fmt::format("  rerun: {}\n", printable(row.rerun));
}

TestCase test_of(const BatchRow& row, const SavePicture& save) {
    const std::string file = printable(row.replay.file);
    TestCase test{.name = file, .verdict = junit_verdict(row), .seconds = row.seconds, .file = file};
    if (row.passed()) return test;
    test.type = to_string(row.status());
    test.message = (row.known ? "known failure: " : "") + describe_failure(row.failure());
    test.details = details_of(row);
    const std::optional<std::string> png = row.picture ? from_base64(row.picture->png) : std::nullopt;
    if (png && png->starts_with(kPngSignature)) test.attachment = save(picture_name(row), *png);
    return test;
}

}  // namespace

TestSuite batch_tests(const BatchResult& batch, const ResultHeader& header, const SavePicture& save) {
    TestSuite suite{"redoubt.batch", header.build, batch.timing.seconds};
    for (const BatchRow& row : batch.rows) suite.cases.push_back(test_of(row, save));
    return suite;
}

bool is_picture_name(std::string_view name) {
    if (!name.ends_with(".png")) return false;
    const std::size_t digits = name.find_first_not_of("0123456789");
    return digits >= kIndexDigits && name[digits] == '-' &&
           std::ranges::all_of(name.substr(0, name.rfind('.')), is_safe_in_name);
}

}  // namespace redoubt::report
