#include "report/gate/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/json_copy.hpp"
#include "core/io/json_lists.hpp"
#include "core/io/text.hpp"
#include "report/gate/wording.hpp"

namespace redoubt::report {
namespace {

constexpr int kFirstTurns = 3;
constexpr int kRoundsToConfirm = 5;
constexpr int kMostTurns = 20;

bool is_same_machine(Node a, Node b) {
    return a["machine"].size() > 0 && describe_machine(a["machine"]) == describe_machine(b["machine"]);
}

/// Why the times of two results say nothing about each other, if that is so.
std::optional<std::string> obstacle_to_times(Node before, Node after) {
    if (!is_same_machine(before, after))
        return fmt::format("the baseline is from another machine ({}) than this one ({})",
                           describe_machine(before["machine"]), describe_machine(after["machine"]));
    // The fastest of more runs is faster.
    if (before["runs"].integer() != after["runs"].integer())
        return fmt::format("the baseline was measured with --runs {}, and this result with --runs {}",
                           before["runs"].integer(), after["runs"].integer());
    return std::nullopt;
}

/// Returns whether there were any.
bool drop_times(std::vector<Reading>& readings) {
    std::size_t dropped = 0;
    for (Reading& reading : readings)
        dropped += std::erase_if(reading.figures, std::mem_fn(&Figure::is_time));
    return dropped > 0;
}

std::vector<std::string> names_only_in(std::span<const Reading> readings, std::span<const Reading> others) {
    std::vector<std::string> names;
    for (const Reading& reading : readings) {
        if (std::ranges::count(others, reading.key, &Reading::key) == 0) names.push_back(reading.name);
    }
    return names;
}

/// Why two results have no subject in common, going by the first of each.
std::string describe_other_work(Node before, Node after) {
    const auto first_play = [](Node result) {
        Node first(std::nullopt);
        result["plays"].for_each_item([&](Node play) { first = first ? first : play; });
        return first;
    };
    const Node was = first_play(before);
    const Node is = first_play(after);
    if (!was || !is) return "it measured other work";
    if (was["tick"].integer() != is["tick"].integer())
        return fmt::format("its play ends at tick {}, and this one at {}", was["tick"].integer(),
                           is["tick"].integer());
    if (was["id"].raw() != is["id"].raw()) return "its play has another game, seed or commands";
    return fmt::format("its play is {}, and this one is {}", describe_drawing(before, was),
                       describe_drawing(after, is));
}

bool is_compared(const Change& change) { return change.before != nullptr && change.after != nullptr; }

}  // namespace

Result<> Comparison::add_round(Node before, Node after) {
    if (before["sees_heap"].text() != after["sees_heap"].text())
        return Diagnostic{
            "nothing-to-compare",
            "there is nothing to compare: one side was built with a sanitizer, and cannot see new and delete",
            {name_}};
    std::vector<Reading> earlier = readings_of(before);
    std::vector<Reading> later = readings_of(after);
    if (const std::optional<std::string> obstacle = obstacle_to_times(before, after)) {
        drop_times(earlier);
        if (drop_times(later)) why_no_times_ = obstacle;
    }
    if (rounds_++ == 0) {
        describe_sides(before, after);
        only_after_ = names_only_in(later, earlier);
        only_before_ = names_only_in(earlier, later);
    }
    pair_up(std::move(earlier), std::move(later));
    for (Subject& subject : subjects_) subject.changes = changes_in(subject.rounds, pairing_, thresholds_);

    if (!has_compared()) {
        std::string why =
            why_no_times_ ? "it has only times, and " + *why_no_times_ : "it has none of these figures";
        if (subjects_.empty()) why = describe_other_work(before, after);
        return Diagnostic{"nothing-to-compare", fmt::format("there is nothing to compare: {}", why), {name_}};
    }
    // Only another machine is beyond the user's control.
    const bool is_same = is_same_machine(before, after);
    if (!why_no_times_ || (!is_same && !required_.times)) return {};
    return Diagnostic{
        "times-not-compared",
        fmt::format("the times cannot be compared: {}; {}", *why_no_times_,
                    is_same ? "give both the same --runs"
                            : "time both builds here with --against, or leave out --time-threshold"),
        {name_}};
}

void Comparison::describe_sides(Node before, Node after) {
    before_ = json::object_text([&](json::Writer& out) {
        out.member("name", name_);
        for (const char* key : {"label", "date", "build"}) before[key].write(out.key(key));
        write_machine(out, before);
    });
    if (before["build"].raw() != after["build"].raw())
        notes_.push_back(
            fmt::format("The builds differ in version, compiler or processor: {} before, {} after.",
                        before["build"].text(), after["build"].text()));
}

void Comparison::pair_up(std::vector<Reading> before, std::vector<Reading> after) {
    for (Reading& reading : after) {
        const auto earlier = std::ranges::find(before, reading.key, &Reading::key);
        if (earlier == before.end()) continue;
        const Round round{&readings_.emplace_back(*earlier), &readings_.emplace_back(std::move(reading))};
        const auto known = std::ranges::find_if(
            subjects_, [&](const Subject& subject) { return subject.reading().key == round.after->key; });
        if (known == subjects_.end())
            subjects_.push_back({{round}});
        else
            known->rounds.push_back(round);
    }
}

bool Comparison::has_change(const std::function<bool(const Change&)>& is_wanted) const {
    return std::ranges::any_of(
        subjects_, [&](const Subject& subject) { return std::ranges::any_of(subject.changes, is_wanted); });
}

bool Comparison::wants_another_round() const {
    const auto has_time_up_to = [&](Finding last) {
        return has_change(
            [=](const Change& change) { return change.figure().is_time() && change.finding <= last; });
    };
    if (pairing_ == Pairing::baseline) return rounds_ < kRoundsToConfirm && has_time_up_to(Finding::better);
    if (rounds_ < kFirstTurns) return has_time_up_to(Finding::too_small);
    if (rounds_ < kRoundsToConfirm) return has_time_up_to(Finding::better);
    return rounds_ < kMostTurns && has_time_up_to(Finding::too_noisy) && !has_time_up_to(Finding::worse);
}

Finding Comparison::Subject::verdict() const {
    return !changes.empty() && changes.front().finding <= Finding::better ? changes.front().finding
                                                                          : Finding::same;
}

bool Comparison::has_compared() const { return has_change(is_compared); }

bool Comparison::has_passed() const {
    return worst_finding() != Finding::worse && !(required_.every_subject && has_unmatched());
}

std::string_view Comparison::verdict() const {
    const bool is_complete = !why_no_times_ && !has_unmatched();
    return is_complete || worst_finding() == Finding::worse ? name_of(worst_finding()) : "incomplete";
}

Finding Comparison::worst_finding() const {
    Finding worst = Finding::same;
    for (const Subject& subject : subjects_) worst = std::min(worst, subject.verdict());
    return worst;
}

void Comparison::write(json::Writer& out) const {
    const auto write_subject = [](json::Writer& to, const Subject& subject) {
        to.member("name", subject.reading().name);
        to.member("verdict", name_of(subject.verdict()));
        to.key("figures").array([&] {
            for (const Change& change : subject.changes) {
                to.object([&] {
                    write_figure_name(to, change.figure());
                    write_change(to, change);
                });
            }
        });
    };
    const StoredResult gate = StoredResult::ours(json::object_text([&](json::Writer& to) {
        to.member("verdict", verdict());
        write_values(to.key("notes"), notes_);
        write_values(to.key("unmatched"), only_after_);
        write_values(to.key("missing"), only_before_);
        to.member("unmatched_fails", required_.every_subject);
        why_no_times_ ? to.member("times_not_compared", *why_no_times_) : to.key("times_not_compared").null();
        to.key("before").literal(before_);
        to.member("rounds", rounds_);
        write_thresholds(to, thresholds_);
        to.key("subjects").array([&] {
            for (const Subject& subject : subjects_) to.object([&] { write_subject(to, subject); });
        });
    }));
    out.object([&] {
        out.member("summary", summarise_gate(gate.root(), name_of(worst_finding())));
        gate.root().write_members(out);
    });
}

}  // namespace redoubt::report
