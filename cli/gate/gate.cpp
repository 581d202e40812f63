#include "cli/gate/gate.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>

#include <fmt/format.h>

#include "cli/gate/stamp.hpp"
#include "cli/gate/thresholds.hpp"
#include "cli/gate/turns.hpp"
#include "cli/play_options.hpp"
#include "cli/reports.hpp"
#include "core/io/json_copy.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"
#include "report/result.hpp"

namespace redoubt::cli {
namespace {

using report::Comparison;
using report::StoredResult;

constexpr Option kBaseline{"--baseline", "FILE", "Compare with a result that was saved with -o FILE.json"};
constexpr Option kRounds{"--rounds", "N", "Measure this many times (until the times are clear)"};
constexpr Option kLabel{"--label", "TEXT", "Name the result in a trend, by its commit for instance"};
constexpr Option kAllowUnmatched{"--allow-unmatched", "", "Pass although a play or case is on one side only"};

constexpr int kMostRounds = 99;

/// A measurement as it reads once it is saved.
StoredResult result_of(const Invocation& call, const Stamp& stamp, const Measurement& measurement) {
    std::string text = call.result_opening() + '}';
    json::append_members(text, json::object_text([&](json::Writer& out) {
                             write_stamp(out, stamp);
                             measurement.write(out);
                         }));
    return StoredResult::ours(std::move(text));
}

std::string command_of(const Invocation& call) {
    return StoredResult::ours(call.result_opening() + '}').root()["command"].text();
}

Result<std::optional<StoredResult>> read_baseline(Invocation& call) {
    const std::optional<std::string> path = call.arguments().text(kBaseline);
    if (!path) return std::optional<StoredResult>();
    call.files().note_input(*path);
    REDOUBT_TRY_ASSIGN(StoredResult baseline, read_result(*path));
    REDOUBT_TRY(report::check_result(baseline));
    const std::string command = command_of(call);
    if (const std::string_view other = baseline.root()["command"].raw(); other != command)
        return Diagnostic{"nothing-to-compare",
                          fmt::format("this is a result of {}, and the baseline must be one of '{}'",
                                      quote(other), command),
                          {*path}};
    REDOUBT_TRY(report::check_figures(baseline));
    return std::optional(std::move(baseline));
}

/// For a word that is a path, or a flag with one after its '='.
bool names_stream(const std::string& word) {
    const std::string path = word.starts_with('-') ? word.substr(word.find('=') + 1) : word;
    std::error_code ignored;
    return path == "/dev/stdin" || (is_stream(path) && !std::filesystem::is_directory(path, ignored));
}

std::vector<std::string> words_of(const Invocation& call, const Measurable& work) {
    std::vector<std::string> words{command_of(call)};
    for (const OptionGroup& group : work.groups) call.arguments().spell(group.options, words);
    return words;
}

/// Refuses the options that would have no effect.
Result<> check_gate_options(const Invocation& call) {
    const Arguments& arguments = call.arguments();
    if (arguments.has(kAgainst) && arguments.has(kBaseline))
        return usage_error("give --baseline or --against, not both");
    for (const Option& option : {kThreshold, kTimeThreshold, kRounds, kAllowUnmatched}) {
        if (arguments.has(option) && !arguments.has(kAgainst) && !arguments.has(kBaseline))
            return usage_error(fmt::format(
                "{} needs something to compare with; add --baseline FILE or --against EXE", option.name()));
    }
    if (arguments.has(kLabel) && !arguments.has(kOutput) && !arguments.has(kJson) && !is_under_github())
        return usage_error("--label names a saved result; add -o FILE.json");
    return {};
}

}  // namespace

OptionGroup gate_options(Figures figures) {
    OptionGroup group{"Gate", {kBaseline, kAgainst, kThreshold}};
    if (figures == Figures::with_times) group.options.insert(group.options.end(), {kTimeThreshold, kRounds});
    group.options.insert(group.options.end(), {kAllowUnmatched, kLabel, kJunit, kActionBenchmark});
    return group;
}

Result<ExitCode> measure_and_judge(Invocation& call, const Measurable& work) {
    REDOUBT_TRY(check_gate_options(call));
    const Arguments& arguments = call.arguments();
    const std::optional<std::string> other = arguments.text(kAgainst);
    if (other) call.files().note_input(*other);
    REDOUBT_TRY_ASSIGN(const report::Thresholds thresholds, parse_thresholds(arguments));
    REDOUBT_TRY_ASSIGN(const std::optional<int> rounds,
                       arguments.parsed(kRounds, parse_whole<1, kMostRounds>));
    REDOUBT_TRY_ASSIGN(const std::optional<StoredResult> baseline, read_baseline(call));
    Errand errand{words_of(call, work), rounds};
    if (const auto pipe = std::ranges::find_if(errand.words, names_stream); pipe != errand.words.end()) {
        if (other || rounds > 1)
            return usage_error(fmt::format("{} needs files that can be read again, and {} is not one",
                                           (other ? kAgainst : kRounds).name(), quote(*pipe)));
        errand.rounds = 1;
    }
    REDOUBT_TRY(call.reserve_outputs());

    const Stamp stamp = stamp_now(arguments.text(kLabel));
    REDOUBT_TRY_ASSIGN(const Measurement measurement, work.measure());

    Comparison comparison(
        baseline ? baseline->name() : other.value_or(""),
        other ? report::Pairing::turns : report::Pairing::baseline, thresholds,
        {.times = arguments.has(kTimeThreshold), .every_subject = !arguments.has(kAllowUnmatched)});
    Result<> compared;
    if (other) compared = compare_builds(*other, errand, comparison);
    if (baseline)
        compared = compare_with_baseline(baseline->root(), result_of(call, stamp, measurement).root(), errand,
                                         comparison);

    // What was measured is still worth its reports.
    if (!compared) call.note_error(compared.error());
    const bool is_ok = compared && measurement.is_ok && comparison.has_passed();
    return call.answer(is_ok ? ExitCode::ok : ExitCode::check_failed, [&](json::Writer& out) {
        write_stamp(out, stamp);
        if (!compared) out.member("not_compared", compared.error().message);
        if (comparison.has_compared()) comparison.write(out.key("gate"));
        measurement.write(out);
    });
}

}  // namespace redoubt::cli
