#include "report/gate/writers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "report/escape.hpp"
#include "report/gate/figures.hpp"
#include "report/gate/wording.hpp"
#include "report/markdown.hpp"

namespace redoubt::report {
namespace {

using Verdict = TestCase::Verdict;

/// Without this, a time that fell less than the others would seem to have the wrong sign.
std::string explain_times(Node gate) {
    bool has_times = false;
    gate["subjects"].for_each_item([&](Node subject) {
        subject["figures"].for_each_item(
            [&](Node figure) { has_times = has_times || figure["low_percent"]; });
    });
    return has_times
               ? "The change of a time allows for the machine's speed. Its range is what noise leaves open.\n"
               : "";
}

std::string text_table(const std::vector<Node>& figures) {
    std::size_t width = 0;
    for (const Node figure : figures) width = std::max(width, describe_figure(figure).size());
    std::string text = fmt::format("  {:<{}} {:>14} {:>14} {:>9}\n", "", width, "before", "after", "change");
    for (const Node figure : figures) {
        const std::string range = describe_range(figure);
        text +=
            fmt::format("  {:<{}} {:>14} {:>14} {:>9}  {}{}\n", describe_figure(figure), width,
                        describe_amount(figure, figure["before"]), describe_amount(figure, figure["after"]),
                        describe_percent(figure["change_percent"]), describe_verdict(figure["verdict"]),
                        range.empty() ? "" : " (" + range + ")");
    }
    return text;
}

std::string markdown_table(const std::vector<Node>& figures) {
    std::string text = "| Figure | Before | After | Change | Range | Verdict |\n|---|--:|--:|--:|--:|---|\n";
    for (const Node figure : figures) {
        const Node verdict = figure["verdict"];
        text +=
            fmt::format("| {} | {} | {} | {} | {} | {} |\n", markdown_cell(describe_figure(figure)),
                        describe_amount(figure, figure["before"]), describe_amount(figure, figure["after"]),
                        describe_percent(figure["change_percent"]), describe_range(figure),
                        verdict.raw() == "worse" ? "**worse**" : describe_verdict(verdict));
    }
    return text;
}

std::string folded(std::string_view title, std::string_view markdown) {
    return fmt::format("<details><summary>{}</summary>\n\n{}\n</details>\n\n", title, markdown);
}

/// What failed comes first, since the sections at the end may find no room.
std::vector<std::string> sections_of(Node result, std::string_view text) {
    std::vector<std::string> sections;
    for (const Trouble& trouble : troubles_of(result)) {
        std::string lines;
        for (const std::string& line : trouble.lines) lines += line + '\n';
        if (!lines.empty())
            sections.push_back(
                fmt::format("### {} failed\n\n{}\n", markdown_code(trouble.play), markdown_block(lines)));
    }
    for (const bool wants_worse : {true, false}) {
        result["gate"]["subjects"].for_each_item([&](Node subject) {
            if ((subject["verdict"].raw() == "worse") != wants_worse) return;
            std::vector<Node> all;
            subject["figures"].for_each_item([&](Node figure) { all.push_back(figure); });
            sections.push_back(fmt::format("### {}\n\n{}\n{}", markdown_code(subject["name"].raw()),
                                           markdown_table(notable_figures(subject)),
                                           folded("Every figure", markdown_table(all))));
        });
    }
    if (const std::string note = explain_times(result["gate"]); !note.empty())
        sections.push_back(note + '\n');
    const std::string block = markdown_block(text);
    sections.push_back(result["gate"] ? folded("As text", block) : block + '\n');
    return sections;
}

std::string opening_of(Node result) {
    const Node gate = result["gate"];
    std::string_view verdict = result["ok"] ? "passed" : "FAILED";
    if (result["ok"] && gate["verdict"].raw() == "too_noisy") verdict = "passed, but is too noisy to tell";
    if (result["ok"] && gate["verdict"].raw() == "incomplete")
        verdict = "passed, but not everything was compared";
    std::string text =
        fmt::format("## {} {}\n\n", markdown_code("redoubt " + result["command"].text()), verdict);
    if (gate) {
        std::string lines = gate["summary"].text() + '\n';
        gate["notes"].for_each_item([&](Node note) { lines += note.text() + '\n'; });
        text += fmt::format("{}\nCompared with {}. ", markdown_block(lines),
                            markdown_code(describe_before(gate)));
    }
    if (result["label"]) text += fmt::format("Label {}. ", markdown_code(result["label"].raw()));
    return text + fmt::format("Build {}.\n\n", markdown_code(result["build"].raw()));
}

TestCase test_of_play(const Trouble& trouble) {
    TestCase test{.name = trouble.play, .file = trouble.play};
    if (trouble.lines.empty()) return test;
    test.verdict = Verdict::failure;
    test.type = trouble.type;
    test.message = trouble.lines.front();
    for (const std::string& line : trouble.lines) test.details += line + '\n';
    return test;
}

/// The figures are in the order of their verdicts, so the first one decides.
TestCase test_of_figures(std::string name, const std::vector<Node>& figures) {
    TestCase test{.name = std::move(name)};
    const Node first = figures.front();
    if (first["verdict"].raw() == "worse") test.verdict = Verdict::failure;
    if (first["verdict"].raw() == "too_noisy") test.verdict = Verdict::skipped;
    test.type = "regression";
    test.message = fmt::format("{}: {} went from {}", describe_verdict(first["verdict"]),
                               describe_figure(first), describe_change(first, first));
    test.details = fmt::format("{}\n{}", test.message, text_table(figures));
    return test;
}

TestCase test_not_made(std::string name, Verdict verdict, std::string_view why) {
    return {.name = std::move(name),
            .verdict = verdict,
            .type = "not_compared",
            .message = fmt::format("not compared: {}", why)};
}

}  // namespace

std::string describe_gate(Node result) {
    const Node gate = result["gate"];
    if (const Node why = result["not_compared"]; why && !gate["times_not_compared"])
        return fmt::format("\nThe comparison could not be made: {}.\n", why.text());
    if (!gate) return {};
    std::string text;
    gate["subjects"].for_each_item([&](Node subject) {
        text += fmt::format("\n{} against {}\n", subject["name"].text(), describe_before(gate));
        if (const std::vector<Node> figures = notable_figures(subject); !figures.empty())
            text += text_table(figures);
        else
            text += "  no figure has changed\n";
    });
    text += '\n' + explain_times(gate);
    gate["notes"].for_each_item([&](Node note) { text += note.text() + '\n'; });
    return text + gate["summary"].text() + '\n';
}

std::string measurement_markdown(Node result, std::string_view text, std::size_t most_bytes) {
    return markdown_within(most_bytes, opening_of(result), sections_of(result, text));
}

TestSuite measurement_tests(Node result) {
    TestSuite suite{"redoubt." + result["command"].text(), result["build"].text()};
    for (const Trouble& trouble : troubles_of(result)) suite.cases.push_back(test_of_play(trouble));
    const Node gate = result["gate"];
    gate["subjects"].for_each_item([&](Node subject) {
        std::vector<Node> times;
        std::vector<Node> exact;
        subject["figures"].for_each_item([&](Node figure) {
            (figure["unit"].raw() == name_of(Unit::ns) ? times : exact).push_back(figure);
        });
        const std::string name = subject["name"].text();
        if (!times.empty()) suite.cases.push_back(test_of_figures(name + ": times", times));
        if (const Node why = gate["times_not_compared"])
            suite.cases.push_back(test_not_made(
                name + ": times", result["not_compared"] ? Verdict::failure : Verdict::skipped, why.text()));
        if (!exact.empty()) suite.cases.push_back(test_of_figures(name + ": counters and bytes", exact));
    });
    const auto add_unmatched = [&](Node names, std::string_view why) {
        const Verdict verdict = gate["unmatched_fails"] ? Verdict::failure : Verdict::skipped;
        names.for_each_item([&](Node name) {
            suite.cases.push_back(test_not_made(name.text() + ": figures", verdict, why));
        });
    };
    add_unmatched(gate["unmatched"], "the same work was not measured before");
    add_unmatched(gate["missing"], "it was measured before, but not now");
    return suite;
}

}  // namespace redoubt::report
