#include "report/bench/standing.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

namespace redoubt::report {
namespace {

double time_of(Node row) { return row["ns_per_item"].number(); }
std::string who(Node row) { return row["contender"].text(); }

std::optional<Node> fastest(std::span<const Node> rows, const auto& is_wanted) {
    const auto found = std::ranges::find_if(rows, is_wanted);
    return found == rows.end() ? std::nullopt : std::optional(*found);
}

std::string times(double ratio) {
    return fmt::format("{:.{}f} times", ratio, static_cast<int>(ratio < 20) + static_cast<int>(ratio < 2));
}

double rounded(double ratio) { return std::round(ratio * 1000) / 1000; }

/// Whether the middle halves of their repetitions overlap.
bool is_level(Node a, Node b) {
    return a["low_ns_per_item"].number() <= b["high_ns_per_item"].number() &&
           b["low_ns_per_item"].number() <= a["high_ns_per_item"].number();
}

std::string against_peer(Node ours, Node peer) {
    const double lead = time_of(peer) / time_of(ours);
    if (is_level(ours, peer))
        return fmt::format("Our {} and {}, the best peer, are level within their spread.", who(ours),
                           who(peer));
    if (lead > 1)
        return fmt::format("Our {} wins, {} as fast as {}, the best peer.", who(ours), times(lead),
                           who(peer));
    return fmt::format("We lose: {} is {} as fast as our best, {}.", who(peer), times(1 / lead), who(ours));
}

std::string against_yardstick(Node ours, Node yardstick) {
    const double lead = time_of(yardstick) / time_of(ours);
    return lead >= 1
               ? fmt::format("Our {} is {} as fast as {}.", who(ours), times(lead), who(yardstick))
               : fmt::format("Our {} takes {} as long as {}.", who(ours), times(1 / lead), who(yardstick));
}

std::string among_themselves(std::span<const Node> rows) {
    if (rows.empty()) return "Nothing was timed.";
    if (rows.size() == 1) return fmt::format("Only {} was timed.", who(rows[0]));
    if (is_level(rows[0], rows[1]))
        return fmt::format("{} and {} are level within their spread.", who(rows[0]), who(rows[1]));
    return fmt::format("{} wins, {} as fast as {}.", who(rows[0]), times(time_of(rows[1]) / time_of(rows[0])),
                       who(rows[1]));
}

std::string describe_goal(double ratio, Node rival) {
    if (ratio == 1) return fmt::format("no slower than {}", who(rival));
    return ratio > 1 ? fmt::format("{:.3g} times as fast as {}", ratio, who(rival))
                     : fmt::format("at most {:.3g} times as long as {}", 1 / ratio, who(rival));
}

/// A goal whose contender or rivals were all skipped is not judged.
void write_goal(json::Writer& out, Node goal, std::span<const Node> rows) {
    const auto ours = fastest(rows, [&](Node row) {
        return goal["contender"] ? row["contender"].raw() == goal["contender"].raw() : is_ours(row);
    });
    const auto rival = fastest(rows, [&](Node row) {
        bool is_named = false;
        goal["rivals"].for_each_item(
            [&](Node name) { is_named = is_named || name.raw() == row["contender"].raw(); });
        return goal["rivals"].size() == 0 ? static_cast<bool>(row["peer"]) : is_named;
    });
    if (!goal || !ours || !rival) {
        out.null();
        return;
    }
    const double reached = time_of(*rival) / time_of(*ours);
    out.object([&] {
        out.member("contender", who(*ours));
        out.member("rival", who(*rival));
        out.member("ratio", goal["ratio"].number());
        out.member("reached", rounded(reached));
        out.member("met", reached >= goal["ratio"].number());
        out.member("text", describe_goal(goal["ratio"].number(), *rival));
    });
}

}  // namespace

std::string name_of_case(Node contest) {
    return fmt::format("{}/{}/{}", contest["suite"].text(), contest["workload"].text(),
                       contest["size"].integer());
}

std::vector<Node> rows_of_case(Node rows, Node contest) {
    std::vector<Node> found;
    rows.for_each_item([&](Node row) {
        if (row["suite"].raw() == contest["suite"].raw() &&
            row["workload"].raw() == contest["workload"].raw() &&
            row["size"].integer() == contest["size"].integer())
            found.insert(std::ranges::upper_bound(found, time_of(row), {}, time_of), row);
    });
    return found;
}

void write_standing(json::Writer& out, Node contest, std::span<const Node> rows) {
    const auto ours = fastest(rows, is_ours);
    const auto peer = fastest(rows, [](Node row) { return static_cast<bool>(row["peer"]); });
    const auto other = peer ? peer : fastest(rows, [](Node row) { return !is_ours(row); });
    const auto winner = fastest(rows, [](Node row) { return !row["yardstick"]; });
    winner ? out.member("winner", who(*winner)) : out.key("winner").null();
    if (ours && other) {
        out.member("lead", rounded(time_of(*other) / time_of(*ours)));
        out.member("verdict", peer ? against_peer(*ours, *peer) : against_yardstick(*ours, *other));
    } else {
        out.key("lead").null();
        out.member("verdict", among_themselves(rows));
    }
    write_goal(out.key("goal"), contest["goal"], rows);
}

}  // namespace redoubt::report
