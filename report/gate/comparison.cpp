#include "report/gate/comparison.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/io/json_copy.hpp"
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

/// The fastest of more runs is faster.
bool has_same_runs(Node a, Node b) { return a["runs"].integer() == b["runs"].integer(); }

std::vector<Reading> comparable_readings(Node result, bool keeps_times) {
    std::vector<Reading> readings = readings_of(result);
    for (Reading& reading : readings)
        std::erase_if(reading.figures,
                      [&](const Figure& figure) { return figure.is_time() && !keeps_times; });
    return readings;
}

/// "a, b, c and 2 more", of those in `readings` that `others` lacks.
std::string names_only_in(std::span<const Reading> readings, std::span<const Reading> others) {
    constexpr int kMostNamed = 3;
    std::string names;
    int count = 0;
    for (const Reading& reading : readings) {
        if (std::ranges::count(others, reading.key, &Reading::key) == 0 && ++count <= kMostNamed)
            names += (count > 1 ? ", " : "") + reading.name;
    }
    return count > kMostNamed ? fmt::format("{} and {} more", names, count - kMostNamed) : names;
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
    const bool keeps_times = is_same_machine(before, after) && has_same_runs(before, after);
    if (rounds_++ == 0) describe_sides(before, after);
    pair_up(comparable_readings(before, keeps_times), comparable_readings(after, keeps_times));
    for (Subject& subject : subjects_) subject.changes = changes_in(subject.rounds, pairing_, thresholds_);
    if (has_change(is_compared)) return {};

    std::string why = describe_other_work(before, after);
    if (!subjects_.empty())
        why = keeps_times ? "it has none of these figures"
                          : "it has only times, from another machine; --against times both builds here";
    return Diagnostic{"nothing-to-compare", fmt::format("there is nothing to compare: {}", why), {name_}};
}

void Comparison::describe_sides(Node before, Node after) {
    before_ = json::object_text([&](json::Writer& out) {
        out.member("name", name_);
        for (const char* key : {"label", "date", "build", "machine"}) before[key].write(out.key(key));
    });
    if (!is_same_machine(before, after))
        notes_.push_back(
            fmt::format("The baseline is from another machine ({}), so only counters and bytes are compared.",
                        describe_machine(before["machine"])));
    else if (!has_same_runs(before, after))
        notes_.push_back(fmt::format("The baseline was made with --runs {}, so only counters are compared.",
                                     before["runs"].integer()));
    if (before["build"].raw() != after["build"].raw())
        notes_.push_back(
            fmt::format("The builds differ in version, compiler or processor: {} before, {} after.",
                        before["build"].text(), after["build"].text()));
}

void Comparison::pair_up(std::vector<Reading> before, std::vector<Reading> after) {
    if (rounds_ == 1) {
        for (const Reading& reading : after) {
            if (std::ranges::count(before, reading.key, &Reading::key) == 0)
                unmatched_.push_back(reading.name);
        }
        if (const std::string names = names_only_in(after, before); !names.empty())
            notes_.push_back(fmt::format(
                "Not compared, as the game, seed, commands, length or drawing is new: {}.", names));
        if (const std::string names = names_only_in(before, after); !names.empty())
            notes_.push_back(fmt::format("Work that only the side before has: {}.", names));
    }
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

Finding Comparison::verdict() const {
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
    const Parsed gate = Parsed::ours(json::object_text([&](json::Writer& to) {
        to.member("verdict", name_of(verdict()));
        to.key("notes").array([&] {
            for (const std::string& note : notes_) to.value(note);
        });
        to.key("unmatched").array([&] {
            for (const std::string& name : unmatched_) to.value(name);
        });
        to.key("before").literal(before_);
        to.member("rounds", rounds_);
        write_thresholds(to, thresholds_);
        to.key("subjects").array([&] {
            for (const Subject& subject : subjects_) to.object([&] { write_subject(to, subject); });
        });
    }));
    out.object([&] {
        out.member("summary", summarise_gate(gate.root()));
        gate.root().write_members(out);
    });
}

}  // namespace redoubt::report
