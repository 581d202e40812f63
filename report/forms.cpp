#include "report/forms.hpp"

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "report/escape.hpp"

namespace redoubt::report {
namespace {

std::string command_name(const ResultHeader& header) {
    return std::string(trim("redoubt " + header.command));
}

std::string describe_errors(const ErrorResult& result) {
    return join(result.errors, "",
                [](const Diagnostic& error) { return printable(to_string(error)) + '\n'; });
}

}  // namespace

std::vector<GameNote> game_notes(const ResultHeader& header) {
    std::vector<GameNote> notes;
    if (!header.overrides.empty()) notes.push_back({"Overrides", shell_line(header.overrides)});
    if (!header.ignored_keys.empty())
        notes.push_back({"Ignored keys of the game's files", join(header.ignored_keys, ", ", printable)});
    return notes;
}

std::string describe_game_notes(const ResultHeader& header) {
    return join(game_notes(header), "",
                [](const GameNote& note) { return note.label + ": " + note.text + '\n'; });
}

std::string to_text(const ResultHeader& header, const Forms& forms, console::Style style) {
    return without_workflow_commands(describe_game_notes(header) + forms.text(header, style));
}

Forms error_forms(const ErrorResult& result) {
    const std::string first = printable(to_string(result.error));
    Forms forms = plain_forms(result, describe_errors);
    forms.page = [first](const ResultHeader& /*header*/) {
        return Page{"error", "Failed: " + xml_text(first)};
    };
    forms.markdown = [&result](const ResultHeader& header, std::size_t most_bytes) {
        return markdown_within(
            most_bytes,
            fmt::format("## {} FAILED\n\nThe command reached no verdict:\n\n{}",
                        markdown_code(command_name(header)), markdown_block(describe_errors(result))),
            {});
    };
    forms.tests = [&result, first](const ResultHeader& header) {
        const TestCase test{.name = command_name(header),
                            .verdict = TestCase::Verdict::error,
                            .type = result.error.code,
                            .message = first,
                            .details = describe_errors(result)};
        return TestSuite{
            header.command.empty() ? "redoubt" : "redoubt." + header.command, header.build, 0, {test}};
    };
    return forms;
}

}  // namespace redoubt::report
