#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/escape.hpp"
#include "report/measure/forms.hpp"
#include "report/play_text.hpp"
#include "sim/tools/measure/wording.hpp"

namespace redoubt::report {
namespace {

using measure::ComparedWork;
using measure::FigureChange;
using measure::Finding;
using measure::GateResult;
using measure::Measurement;

std::string printable_lines(std::span<const std::string> lines) {
    return join(lines, "\n", printable) + '\n';
}

/// "main.json (label abc123) over 5 rounds".
std::string describe_before(const GateResult& gate) {
    std::string text = gate.before.name;
    if (gate.before.stamp.label) text += fmt::format(" (label {})", *gate.before.stamp.label);
    if (gate.rounds > 1) text += " over " + counted(gate.rounds, "round");
    return printable(text);
}

std::vector<FigureChange> figures_where(const ComparedWork& work, const auto& is_wanted) {
    std::vector<FigureChange> figures;
    std::ranges::copy_if(work.figures, std::back_inserter(figures), is_wanted);
    return figures;
}

bool is_notable(const FigureChange& figure) { return figure.is_total() || figure.verdict < Finding::same; }

bool has_changed(const ComparedWork& work) { return work.lead().verdict < Finding::same; }

/// A table as aligned text, or as Markdown.
std::string table_of(std::span<const FigureChange> figures, bool is_markdown = false) {
    std::size_t width = 0;
    for (const FigureChange& figure : figures) width = std::max(width, describe_figure(figure).size());
    const std::string row = is_markdown ? "| {} | {} | {} | {} | {} |\n"
                                        : fmt::format("  {{:<{}}} {{:>14}} {{:>14}} {{:>9}}  {{}}\n", width);
    std::string text = fmt::format(fmt::runtime(row), "", "Before", "After", "Change", "Verdict");
    if (is_markdown) text += "|---|--:|--:|--:|---|\n";
    for (const FigureChange& figure : figures) {
        std::string verdict(describe_finding(figure.verdict));
        if (is_markdown && figure.verdict == Finding::worse) verdict = fmt::format("**{}**", verdict);
        const std::string remarks = describe_remarks(figure.unit, figure);
        verdict += is_markdown || remarks.empty() ? remarks : "\n      (" + remarks.substr(2) + ')';
        text += fmt::format(fmt::runtime(row),
                            is_markdown ? markdown_cell(describe_figure(figure)) : describe_figure(figure),
                            describe_amount(figure.unit, figure.before), describe_after(figure.unit, figure),
                            measure::describe_percent(figure.percent), verdict);
    }
    return text + '\n';
}

/// The verdict of the comparison. Any other failure comes last, so that the last line never reads as a pass.
std::string conclusion(const Measurement& measurement, std::span<const OwnCheck> checks) {
    std::vector<std::string> lines = measurement.gate.value_or(GateResult{}).notes;
    if (measurement.gate) lines.push_back(summarize(*measurement.gate));
    std::vector<std::string> failed;
    for (const OwnCheck& check : checks) {
        if (!check.failures.empty()) failed.push_back(fmt::format("{} ({})", check.name, check.failures[0]));
    }
    if (!failed.empty()) lines.push_back("FAILED: " + join_first(failed, 2) + '.');
    return printable_lines(lines);
}

/// A table for each work that changed, the worst first, and one line for all the others.
std::string describe_gate(const GateResult& gate) {
    std::string text = fmt::format("Compared with {}:\n", describe_before(gate));
    std::vector<std::string> unchanged;
    for (const ComparedWork& work : worst_first(gate)) {
        if (!has_changed(work)) unchanged.push_back(printable(work.name));
        if (has_changed(work))
            text += printable(work.name) + '\n' + table_of(figures_where(work, is_notable));
    }
    return unchanged.empty() ? text : text + "No clear change in " + join_first(unchanged, 3) + ".\n";
}

std::string collapsed(std::string_view title, std::string_view markdown) {
    return fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n", title, markdown);
}

/// What failed comes first, since the sections at the end may find no room.
std::vector<std::string> markdown_sections(const std::optional<GateResult>& gate,
                                           std::span<const OwnCheck> checks, std::string_view text) {
    std::vector<std::string> sections;
    for (const OwnCheck& check : checks) {
        if (!check.failures.empty())
            sections.push_back(fmt::format("### {} failed\n\n{}\n", markdown_code(check.name),
                                           markdown_block(printable_lines(check.failures))));
    }
    std::string unchanged;
    for (const ComparedWork& work : worst_first(gate.value_or(GateResult{}))) {
        const std::string title = fmt::format("### {}\n\n", markdown_code(work.name));
        const std::string all = table_of(work.figures, true);
        if (has_changed(work))
            sections.push_back(title + table_of(figures_where(work, is_notable), true) +
                               collapsed("All measurements", all));
        else
            unchanged += title + all;
    }
    if (!unchanged.empty()) sections.push_back(collapsed("Results with no clear change", unchanged));
    const std::string block = markdown_block(text) + '\n';
    sections.push_back(gate ? collapsed("The full text output", block) : block);
    return sections;
}

std::string markdown_opening(const ResultHeader& header, const Measurement& measurement,
                             std::span<const OwnCheck> checks) {
    const std::optional<GateResult>& gate = measurement.gate;
    std::string_view verdict = "passed";
    if (gate && gate->verdict == Finding::too_noisy) verdict = "passed, but is too noisy to be sure";
    if (gate && gate->verdict == Finding::incomplete) verdict = "passed, but not everything was compared";
    std::string text = fmt::format("## {} {}\n\n", markdown_code("redoubt " + header.command),
                                   header.ok ? verdict : "FAILED");
    if (gate)
        text += fmt::format("{}\nCompared with {}. ", markdown_block(conclusion(measurement, checks)),
                            markdown_code(describe_before(*gate)));
    if (measurement.stamp.label) text += fmt::format("Label {}. ", markdown_code(*measurement.stamp.label));
    return text + fmt::format("Build {}.\n\n", markdown_code(header.build));
}

TestCase test_of_check(const OwnCheck& check) {
    if (check.failures.empty()) return {.name = check.name, .file = check.name};
    return {.name = check.name,
            .verdict = TestCase::Verdict::failure,
            .file = check.name,
            .type = check.type,
            .message = check.failures.front(),
            .details = printable_lines(check.failures)};
}

/// The figures are in the order of their verdicts, so the first one decides.
TestCase test_of_figures(std::string name, std::span<const FigureChange> figures) {
    const FigureChange& first = figures.front();
    TestCase test{.name = std::move(name), .type = "regression"};
    if (first.verdict == Finding::worse) test.verdict = TestCase::Verdict::failure;
    if (first.verdict == Finding::too_noisy) test.verdict = TestCase::Verdict::skipped;
    test.message = fmt::format("{}: {} went from {}", describe_finding(first.verdict), describe_figure(first),
                               describe_change(first.unit, first));
    test.details = test.message + '\n' + table_of(figures);
    return test;
}

/// A test for the times and one for the exact figures of each work. What was not compared is a test too,
/// which has failed or is skipped.
void add_gate_tests(std::vector<TestCase>& tests, const GateResult& gate, bool has_error) {
    const auto add_not_compared = [&](const std::string& name, bool fails, std::string_view why) {
        tests.push_back({.name = printable(name),
                         .verdict = fails ? TestCase::Verdict::failure : TestCase::Verdict::skipped,
                         .type = "not_compared",
                         .message = "not compared: " + printable(why)});
    };
    for (const ComparedWork& work : worst_first(gate)) {
        const auto times = figures_where(work, std::mem_fn(&FigureChange::is_time));
        const auto exact = figures_where(work, std::not_fn(&FigureChange::is_time));
        if (!times.empty()) tests.push_back(test_of_figures(printable(work.name) + ": times", times));
        if (gate.times_not_compared)
            add_not_compared(work.name + ": times", has_error, *gate.times_not_compared);
        if (!exact.empty())
            tests.push_back(test_of_figures(printable(work.name) + ": counters and bytes", exact));
    }
    for (const std::string& name : gate.unmatched)
        add_not_compared(name + ": comparison", gate.unmatched_fails, "it was measured now, but not before");
    for (const std::string& name : gate.missing)
        add_not_compared(name + ": comparison", gate.unmatched_fails, "it was measured before, but not now");
}

/// As github-action-benchmark's `customSmallerIsBetter` reads them. Peers are left out, so that it alerts
/// only on our own.
std::string to_action_benchmark(const measure::Figures& figures) {
    std::string text;
    json::Writer out(text, 1);
    out.array([&] {
        for (const measure::Reading& reading : figures.readings) {
            for (const measure::Figure& figure : reading.figures) {
                out.object([&] {
                    out.member("name", fmt::format("{}: {} {}", reading.name, figure.kind, figure.name));
                    json::write(out.key("unit"), figure.unit);
                    out.member("value", figure.value);
                    if (figure.is_time())
                        out.member("range", fmt::format("± {:.3g}", figure.value * figure.spread / 2));
                });
            }
        }
    });
    return text + '\n';
}

std::vector<OwnCheck> with_failures_in_words(std::vector<OwnCheck> checks, TickRate rate) {
    for (auto& [name, type, lines, failure] : checks) {
        if (failure) lines.insert(lines.begin(), type + ": " + describe_failure(*failure, rate));
    }
    return checks;
}

}  // namespace

OwnCheck own_check_of(const measure::MeasuredPlay& play) {
    OwnCheck check{printable(play.name.empty() ? play.id : play.name), "problem"};
    check.failure = play.verdict.failure;
    if (check.failure) check.type = to_string(play.verdict.status);
    // `memory` has the verdict among the problems too.
    for (const std::string& problem : play.problems) {
        if (!check.failure || problem != failure_line(play.verdict))
            check.failures.push_back(printable(problem));
    }
    return check;
}

Forms with_gate(Forms forms, const Measurement& measurement, std::vector<OwnCheck> checks,
                measure::Figures figures) {
    if (measurement.not_compared)
        checks.insert(checks.begin(), {"comparison", "not_compared", {printable(*measurement.not_compared)}});
    forms.text = [&measurement, checks, own = forms.text](const ResultHeader& header, console::Style style) {
        if (!measurement.gate && !measurement.not_compared) return own(header, style);
        return own(header, style) + '\n' + (measurement.gate ? describe_gate(*measurement.gate) : "") +
               conclusion(measurement, with_failures_in_words(checks, header.tick_rate()));
    };
    forms.markdown = [&measurement, checks, plain = forms](const auto& header, std::size_t most_bytes) {
        const std::vector<OwnCheck> worded = with_failures_in_words(checks, header.tick_rate());
        return markdown_within(most_bytes, markdown_opening(header, measurement, worded),
                               markdown_sections(measurement.gate, worded, to_text(header, plain)));
    };
    forms.tests = [&measurement, checks](const ResultHeader& header) {
        TestSuite suite{"redoubt." + header.command, header.build};
        std::ranges::transform(with_failures_in_words(checks, header.tick_rate()),
                               std::back_inserter(suite.cases), test_of_check);
        if (measurement.gate)
            add_gate_tests(suite.cases, *measurement.gate, measurement.not_compared.has_value());
        return suite;
    };
    forms.action_benchmark = [figures = std::move(figures)] { return to_action_benchmark(figures); };
    return forms;
}

}  // namespace redoubt::report
