#include "report/batch/junit.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/io/base64.hpp"
#include "report/batch/digest.hpp"
#include "report/play_text.hpp"

namespace redoubt::report {
namespace {

using Verdict = TestCase::Verdict;

constexpr std::size_t kMostFailureLines = 30;
constexpr std::size_t kIndexDigits = 5;
constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

bool is_safe_in_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}

/// "00012-leak.png". The index makes it unique, also among shards that write to one folder.
std::string picture_name(Node result) {
    constexpr std::size_t kMostLetters = 60;
    std::string_view file = result["file"].raw();
    file.remove_prefix(file.rfind('/') + 1);
    std::string stem(file.substr(0, std::min(file.rfind('.'), kMostLetters)));
    std::ranges::replace_if(stem, std::not_fn(is_safe_in_name), '_');
    return fmt::format("{:0{}}-{}.png", result["index"].integer(), kIndexDigits, stem);
}

Verdict verdict_on(Node result) {
    constexpr std::array<std::string_view, 4> kFailedChecks{"desync", "expectation", "invariant",
                                                            "truncated"};
    const std::string_view status = result["status"].raw();
    if (status == "passed") return Verdict::passed;
    if (result["known"] || is_unfinished(result)) return Verdict::skipped;
    return std::ranges::count(kFailedChecks, status) > 0 ? Verdict::failure : Verdict::error;
}

/// GitLab shows these and not the message, so they begin with it.
std::string details_of(Node result) {
    std::string text =
        fmt::format("{}: {}\n{}{}", describe_kind(result), describe_failure(result),
                    describe_evidence(result["failure"], kMostFailureLines), describe_newly_refused(result));
    if (result["last_commands"].size() > 0) text += "  last commands:\n";
    result["last_commands"].for_each_item(
        [&](Node command) { text += fmt::format("    {}\n", describe_command(command)); });
    return text + fmt::format("  rerun: {}\n", result["rerun"].text());
}

TestCase test_of(Node result, const SavePicture& save) {
    TestCase test{
        .name = result["file"].text(), .verdict = verdict_on(result), .file = result["file"].text()};
    if (test.verdict == Verdict::passed) return test;
    test.type = result["status"].text();
    test.message = (result["known"] ? "known failure: " : "") + describe_failure(result);
    test.details = details_of(result);
    const std::optional<std::string> png = from_base64(result["picture"]["png"].raw());
    if (png && png->starts_with(kPngSignature)) test.attachment = save(picture_name(result), *png);
    return test;
}

}  // namespace

TestSuite batch_tests(Node batch, const SavePicture& save) {
    TestSuite suite{"redoubt.batch", batch["build"].text(), batch["timing"]["seconds"].number()};
    batch["results"].for_each_item([&](Node result) { suite.cases.push_back(test_of(result, save)); });
    std::size_t at = 0;
    batch["timing"]["result_seconds"].for_each_item([&](Node seconds) {
        if (at < suite.cases.size()) suite.cases[at++].seconds = seconds.number();
    });
    return suite;
}

bool is_picture_name(std::string_view name) {
    if (!name.ends_with(".png")) return false;
    const std::size_t digits = name.find_first_not_of("0123456789");
    return digits >= kIndexDigits && name[digits] == '-' &&
           std::ranges::all_of(name.substr(0, name.rfind('.')), is_safe_in_name);
}

}  // namespace redoubt::report
