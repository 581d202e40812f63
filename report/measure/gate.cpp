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
    std::string text;
    for (const std::string& line : lines) text += printable(line) + '\n';
    return text;
}

/// "main.json (label abc123), 5 rounds".
std::string describe_before(const GateResult& gate) {
    std::string text = gate.before.name;
    if (gate.before.stamp.label) text += fmt::format(" (label {})", *gate.before.stamp.label);
    if (gate.rounds > 1) text += ", " + counted(gate.rounds, "round");
    return printable(text);
}

std::vector<FigureChange> figures_where(const ComparedWork& work, const auto& is_wanted) {
    std::vector<FigureChange> figures;
    std::ranges::copy_if(work.figures, std::back_inserter(figures), is_wanted);
    return figures;
}

bool is_notable(const FigureChange& figure) { return figure.is_total() || figure.verdict < Finding::same; }

/// Without this, a time that fell less than the others would seem to have the wrong sign.
std::string explain_times(const GateResult& gate) {
    const auto has_range = [](const FigureChange& figure) { return figure.low_percent.has_value(); };
    for (const ComparedWork& work : gate.works) {
        if (std::ranges::any_of(work.figures, has_range))
            return "The change of a time allows for the machine's speed. Its range is what noise leaves "
                   "open.\n";
    }
    return {};
}

std::string text_table(std::span<const FigureChange> figures) {
    std::size_t width = 0;
    for (const FigureChange& figure : figures) width = std::max(width, describe_figure(figure).size());
    std::string text = fmt::format("  {:<{}} {:>14} {:>14} {:>9}\n", "", width, "before", "after", "change");
    for (const FigureChange& figure : figures) {
        const std::string range = describe_range(figure);
        text +=
            fmt::format("  {:<{}} {:>14} {:>14} {:>9}  {}{}\n", describe_figure(figure), width,
                        describe_amount(figure.unit, figure.before),
                        describe_amount(figure.unit, figure.after), measure::describe_percent(figure.percent),
                        describe_finding(figure.verdict), range.empty() ? "" : " (" + range + ")");
    }
    return text;
}

/// A table for each work of the gate, and the verdict. Nothing if no comparison was asked for.
std::string describe_gate(const Measurement& measurement) {
    const std::optional<GateResult>& gate = measurement.gate;
    if (measurement.not_compared && !(gate && gate->times_not_compared))
        return fmt::format("\nThe comparison could not be made: {}.\n", printable(*measurement.not_compared));
    if (!gate) return {};
    std::string text;
    for (const ComparedWork& work : gate->works) {
        const std::vector<FigureChange> notable = figures_where(work, is_notable);
        text += fmt::format("\n{} against {}\n{}", printable(work.name), describe_before(*gate),
                            notable.empty() ? "  no figure has changed\n" : text_table(notable));
    }
    return text + '\n' + explain_times(*gate) + printable_lines(gate->notes) + printable(gate->summary) +
           '\n';
}

std::string markdown_table(std::span<const FigureChange> figures) {
    std::string text = "| Figure | Before | After | Change | Range | Verdict |\n|---|--:|--:|--:|--:|---|\n";
    for (const FigureChange& figure : figures)
        text += fmt::format(
            "| {} | {} | {} | {} | {} | {} |\n", markdown_cell(describe_figure(figure)),
            describe_amount(figure.unit, figure.before), describe_amount(figure.unit, figure.after),
            measure::describe_percent(figure.percent), describe_range(figure),
            figure.verdict == Finding::worse ? "**worse**" : describe_finding(figure.verdict));
    return text;
}

std::string collapsed(std::string_view title, std::string_view markdown) {
    return fmt::format("<details><summary>{}</summary>\n\n{}\n</details>\n\n", title, markdown);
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
    if (!gate) {
        sections.push_back(markdown_block(text) + '\n');
        return sections;
    }
    for (const bool wants_worse : {true, false}) {
        for (const ComparedWork& work : gate->works) {
            if ((work.verdict == Finding::worse) != wants_worse) continue;
            sections.push_back(fmt::format("### {}\n\n{}\n{}", markdown_code(work.name),
                                           markdown_table(figures_where(work, is_notable)),
                                           collapsed("Every figure", markdown_table(work.figures))));
        }
    }
    if (const std::string note = explain_times(*gate); !note.empty()) sections.push_back(note + '\n');
    sections.push_back(collapsed("As text", markdown_block(text)));
    return sections;
}

std::string markdown_opening(const ResultHeader& header, const Measurement& measurement) {
    const std::optional<GateResult>& gate = measurement.gate;
    std::string_view verdict = "passed";
    if (gate && gate->verdict == Finding::too_noisy) verdict = "passed, but is too noisy to tell";
    if (gate && gate->verdict == Finding::incomplete) verdict = "passed, but not everything was compared";
    std::string text = fmt::format("## {} {}\n\n", markdown_code("redoubt " + header.command),
                                   header.ok ? verdict : "FAILED");
    if (gate)
        text += fmt::format("{}\nCompared with {}. ",
                            markdown_block(printable(gate->summary) + '\n' + printable_lines(gate->notes)),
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
    test.details = test.message + '\n' + text_table(figures);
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
    for (const ComparedWork& work : gate.works) {
        const auto times = figures_where(work, std::mem_fn(&FigureChange::is_time));
        const auto exact = figures_where(work, std::not_fn(&FigureChange::is_time));
        if (!times.empty()) tests.push_back(test_of_figures(printable(work.name) + ": times", times));
        if (gate.times_not_compared)
            add_not_compared(work.name + ": times", has_error, *gate.times_not_compared);
        if (!exact.empty())
            tests.push_back(test_of_figures(printable(work.name) + ": counters and bytes", exact));
    }
    for (const std::string& name : gate.unmatched)
        add_not_compared(name + ": figures", gate.unmatched_fails, "the same work was not measured before");
    for (const std::string& name : gate.missing)
        add_not_compared(name + ": figures", gate.unmatched_fails, "it was measured before, but not now");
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
        checks.insert(checks.begin(), {"gate", "not_compared", {printable(*measurement.not_compared)}});
    forms.text = [&measurement, own = forms.text](const ResultHeader& header, console::Style style) {
        return own(header, style) + describe_gate(measurement);
    };
    forms.markdown = [&measurement, checks, plain = forms](const ResultHeader& header,
                                                           std::size_t most_bytes) {
        return markdown_within(
            most_bytes, markdown_opening(header, measurement),
            markdown_sections(measurement.gate, with_failures_in_words(checks, header.tick_rate()),
                              to_text(header, plain)));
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
