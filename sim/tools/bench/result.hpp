#pragma once

#include "sim/tools/measure/result.hpp"

namespace redoubt::measure {

struct CaseName {
    std::string suite{};
    std::string workload{};
    std::int64_t size = 0;

    bool operator==(const CaseName&) const = default;

    /// "alloc/churn/10000", which is also what `--filter` sees.
    std::string full_name() const { return suite + '/' + workload + '/' + std::to_string(size); }

    /// Whether the case is made from the play that `--play` names.
    bool uses_own_play() const { return workload == "play" || workload.ends_with("_play"); }

    static void fields(auto& self, auto&& field) {
        field("suite", self.suite);
        field("workload", self.workload);
        field("size", self.size);
    }
};

/// One contender in one case.
struct BenchEntry : CaseName {
    std::string contender{};
    bool is_peer = false;
    bool is_reference = false;  ///< It does simpler work, such as `memcpy`, and cannot win.

    bool is_ours() const { return !is_peer && !is_reference; }

    static void fields(auto& self, auto&& field) {
        CaseName::fields(self, field);
        field("contender", self.contender);
        field("peer", self.is_peer);
        field("yardstick", self.is_reference);
    }
};

struct BenchTiming : BenchEntry {
    double ns_per_item = 0;      ///< The median of the repetitions.
    double low_ns_per_item = 0;  ///< Their quartiles.
    double high_ns_per_item = 0;
    std::int64_t repetitions = 0;
    std::string answer{};
    ByName<double> metrics{};

    static void fields(auto& self, auto&& field) {
        BenchEntry::fields(self, field);
        field("ns_per_item", self.ns_per_item, json::kRequired);
        field("low_ns_per_item", self.low_ns_per_item);
        field("high_ns_per_item", self.high_ns_per_item);
        field("repetitions", self.repetitions);
        field("answer", self.answer, json::kIfAny);
        field("metrics", self.metrics);
    }
};

inline void write_json(json::Writer& out, const BenchTiming& timing) { write_compactly(out, timing); }

struct BenchSkip : BenchEntry {
    bool wrong = false;  ///< Its answer was wrong, which fails the benchmark.
    std::string reason{};

    static void fields(auto& self, auto&& field) {
        BenchEntry::fields(self, field);
        field("wrong", self.wrong);
        field("reason", self.reason);
    }
};

/// How fast one of ours is meant to be.
struct BenchGoal {
    double ratio = 1;                   ///< How many times as fast as the fastest rival.
    std::vector<std::string> rivals{};  ///< Without any, all the peers.
    std::string contender{};            ///< Without one, our fastest.

    static void fields(auto& self, auto&& field) {
        field("ratio", self.ratio);
        field("rivals", self.rivals);
        field("contender", self.contender, json::kIfAny);
    }
};

struct GoalResult {
    std::string contender{};
    std::string rival{};
    double ratio = 0;  ///< How many times as fast as the rival the contender is meant to be.
    double reached = 0;
    bool met = false;
    std::string text{};

    static void fields(auto& self, auto&& field) {
        field("contender", self.contender);
        field("rival", self.rival);
        field("ratio", self.ratio);
        field("reached", self.reached);
        field("met", self.met);
        field("text", self.text);
    }
};

struct BenchCase : CaseName {
    std::string item{};  ///< What the times are per.
    std::string about{};
    double fixed_workload_ns = 0;
    std::optional<std::string> winner{};
    std::vector<std::string> tied{};  ///< Those that share first place. Then there is no winner.
    std::optional<double> lead{};     ///< How many times as fast our best is as the best of the others.
    std::string verdict{};
    std::optional<GoalResult> goal{};

    static void fields(auto& self, auto&& field) {
        CaseName::fields(self, field);
        field("item", self.item);
        field("about", self.about);
        field("yardstick_ns", self.fixed_workload_ns);
        field("winner", self.winner);
        field("tied", self.tied, json::kIfAny);
        field("lead", self.lead);
        field("verdict", self.verdict);
        field("goal", self.goal);
    }
};

struct BenchPlay {
    std::string name{};
    std::string id{};

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("id", self.id);
    }
};

struct BenchResult {
    Measurement measurement{};
    bool quick = false;
    std::optional<BenchPlay> play{};
    std::vector<BenchCase> cases{};
    std::vector<BenchTiming> results{};
    std::vector<BenchSkip> skipped{};

    bool passed() const { return measurement.passed() && std::ranges::none_of(skipped, &BenchSkip::wrong); }

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.measurement);
        field("quick", self.quick);
        field("play", self.play);
        field("cases", self.cases);
        field("results", self.results);
        field("skipped", self.skipped);
    }
};

/// The timings of one case, the fastest first.
std::vector<BenchTiming> timings_of(const BenchResult& result, const CaseName& name);

/// The fastest of a case's sorted timings and those that tie with it. One that is only for scale cannot lead.
std::vector<BenchTiming> leaders_of(std::vector<BenchTiming> timings);

/// Fills in the `winner`, `tied`, `lead`, `verdict` and `goal` of a case from all its sorted timings.
void judge_case(BenchCase& timed, const std::optional<BenchGoal>& goal, const std::vector<BenchTiming>& all);

}  // namespace redoubt::measure
