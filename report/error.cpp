#include "report/error.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/escape.hpp"

namespace redoubt::report {
namespace {

std::string command_name(Node result) { return std::string(trim("redoubt " + result["command"].text())); }

std::string describe_errors(Node result) {
    std::string lines;
    result["errors"].for_each_item([&](Node error) { lines += describe_error(error) + '\n'; });
    return lines;
}

}  // namespace

std::string describe_error(Node error) { return to_string(read_diagnostic(error)); }

TestSuite error_tests(Node result) {
    const std::string command = result["command"].text();
    const TestCase test{.name = command_name(result),
                        .verdict = TestCase::Verdict::error,
                        .type = result["error"]["code"].text(),
                        .message = describe_error(result["error"]),
                        .details = describe_errors(result)};
    return {command.empty() ? "redoubt" : "redoubt." + command, result["build"].text(), 0, {test}};
}

std::string error_markdown(Node result) {
    return fmt::format("## {} FAILED\n\nThe command reached no verdict:\n\n{}",
                       markdown_code(command_name(result)), markdown_block(describe_errors(result)));
}

}  // namespace redoubt::report
