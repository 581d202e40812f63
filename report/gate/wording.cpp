#include "report/gate/wording.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "report/amounts.hpp"
#include "report/batch/digest.hpp"
#include "report/bench/standing.hpp"
#include "report/gate/figures.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string grouped(double whole) {
    std::string digits = fmt::format("{:.0f}", std::abs(whole));
    for (std::ptrdiff_t at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(digits.begin() + at, ',');
    return digits;
}

/// "a, b, c and 2 more".
std::string list_briefly(Node names) {
    constexpr std::size_t kMostNamed = 3;
    std::string text;
    std::size_t count = 0;
    names.for_each_item([&](Node name) {
        if (++count <= kMostNamed) text += (count > 1 ? ", " : "") + name.text();
    });
    return count > kMostNamed ? fmt::format("{} and {} more", text, count - kMostNamed) : text;
}

/// A sentence for each kind of thing that a gate did not compare, each after a space.
std::string describe_omissions(Node gate) {
    std::string text;
    if (const Node why = gate["times_not_compared"])
        text += fmt::format(" No times were compared, because {}.", why.text());
    if (gate["unmatched"].size() > 0)
        text += fmt::format(" Measured now but not before: {}.", list_briefly(gate["unmatched"]));
    if (gate["missing"].size() > 0)
        text += fmt::format(" Measured before but not now: {}.", list_briefly(gate["missing"]));
    if (gate["unmatched_fails"] && gate["unmatched"].size() + gate["missing"].size() > 0)
        text += " That fails the comparison, unless you give --allow-unmatched.";
    return text;
}

}  // namespace

std::string describe_figure(Node figure) {
    if (figure["kind"].raw() == kTotal) return figure["name"].text();
    return fmt::format("{} {}", figure["kind"].text(), figure["name"].text());
}

std::string describe_amount(Node figure, Node amount) {
    if (!amount) return "-";
    if (figure["unit"].raw() == name_of(Unit::ns)) return short_time(amount.number());
    return grouped(amount.number()) + (figure["unit"].raw() == name_of(Unit::bytes) ? " B" : "");
}

std::string describe_percent(Node percent) {
    if (!percent) return {};
    const double value = percent.number();
    if (value == 0) return "0%";
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(std::abs(value)))), 1, 10);
    return fmt::format("{:+.{}f}%", value, decimals);
}

std::string describe_range(Node change) {
    if (!change["low_percent"] || change["verdict"].raw() == "too_small") return {};
    const Node low = change["low_percent"];
    const Node high = change["high_percent"];
    if (low.number() == high.number()) return {};
    return describe_percent(low) + " to " + (high.number() < 1000 ? describe_percent(high) : "over tenfold");
}

std::string describe_verdict(Node verdict) {
    if (verdict.raw() == "too_noisy") return "too noisy to tell";
    if (verdict.raw() == "too_small") return "too small to time";
    for (const char* word : {"worse", "better", "new", "gone", "same"}) {
        if (verdict.raw() == word) return word;
    }
    return "unknown";
}

std::string describe_change(Node figure, Node change) {
    std::string percent = describe_percent(change["change_percent"]);
    const double plain = (change["after"].number() / change["before"].number() - 1) * 100;
    if (change["low_percent"] && std::abs(plain - change["change_percent"].number()) >= 1)
        percent += ", allowing for the machine's speed";
    return fmt::format("{} to {}{}", describe_amount(figure, change["before"]),
                       describe_amount(figure, change["after"]), percent.empty() ? "" : " (" + percent + ")");
}

std::string describe_machine(Node machine) {
    if (!machine["cpu"]) return "not recorded";
    return fmt::format("{}, {}", machine["cpu"].text(), counted(machine["cores"].integer(), "core"));
}

std::string summarise_gate(Node gate, std::string_view verdict) {
    std::int64_t compared = 0;
    std::int64_t alike = 0;
    std::string first;
    gate["subjects"].for_each_item([&](Node subject) {
        subject["figures"].for_each_item([&](Node figure) {
            if (figure["before"] && figure["after"] && figure["verdict"].raw() != "too_small") ++compared;
            if (figure["verdict"].raw() != verdict || alike++ > 0) return;
            first = fmt::format("{} of {} ", describe_figure(figure), subject["name"].text());
            const std::string range = describe_range(figure);
            first += verdict == "too_noisy" && !range.empty()
                         ? "changed by anything from " + range
                         : "went from " + describe_change(figure, figure);
        });
    });
    if (alike > 1) first += fmt::format(", and {} likewise", counted(alike - 1, "other figure"));
    std::string text = fmt::format("No regression in {}.", counted(compared, "figure"));
    if (verdict == "worse") text = fmt::format("Regression: {}.", first);
    if (verdict == "too_noisy") text = fmt::format("Too noisy to tell: {}.", first);
    if (verdict == "better") text = fmt::format("No regression, and better: {}.", first);
    if (gate["verdict"].raw() == "incomplete") text = "The comparison is incomplete. " + text;
    return text + describe_omissions(gate);
}

std::string describe_before(Node gate) {
    std::string text = gate["before"]["name"].text();
    if (const Node label = gate["before"]["label"]) text += fmt::format(" (label {})", label.text());
    if (const std::int64_t rounds = gate["rounds"].integer(); rounds > 1)
        text += ", " + counted(rounds, "round");
    return text;
}

std::vector<Node> notable_figures(Node subject) {
    std::vector<Node> figures;
    subject["figures"].for_each_item([&](Node figure) {
        const std::string_view verdict = figure["verdict"].raw();
        if (figure["kind"].raw() == kTotal || (verdict != "same" && verdict != "too_small"))
            figures.push_back(figure);
    });
    return figures;
}

std::vector<Trouble> troubles_of(Node result) {
    std::vector<Trouble> troubles;
    if (const Node why = result["not_compared"]) troubles.push_back({"gate", "not_compared", {why.text()}});
    result["plays"].for_each_item([&](Node play) {
        Trouble trouble{play["name"].raw().empty() ? play["id"].text() : play["name"].text(), "problem", {}};
        if (play["failure"]) {
            trouble.type = play["status"].text();
            trouble.lines.push_back(fmt::format("{}: {}", trouble.type, describe_failure(play)));
        }
        play["problems"].for_each_item([&](Node problem) { trouble.lines.push_back(problem.text()); });
        troubles.push_back(std::move(trouble));
    });
    result["cases"].for_each_item([&](Node contest) {
        Trouble& trouble = troubles.emplace_back(Trouble{name_of_case(contest), "wrong_answer", {}});
        for (const Node row : rows_of_case(result["skipped"], contest)) {
            if (row["wrong"]) trouble.lines.push_back(row["contender"].text() + ": " + row["reason"].text());
        }
    });
    return troubles;
}

}  // namespace redoubt::report
