#pragma once

#include <deque>

#include "sim/tools/gate/figures.hpp"

namespace redoubt::measure {

/// What must hold for a comparison to pass.
struct GateRules {
    Thresholds thresholds{};
    bool requires_times = false;    ///< Even if the side before is from another machine.
    bool allows_unmatched = false;  ///< Work that only one side has.
};

/// Before and after, over one or more rounds of measuring.
class Comparison {
public:
    /// `name` is what the user calls the side before: a file or a program.
    Comparison(std::string name, Pairing pairing, GateRules rules);

    // The rounds point into the sides.
    Comparison(const Comparison&) = delete;
    Comparison& operator=(const Comparison&) = delete;

    /// Takes two results of one command. It is an error if they have no figure in common, if they differ in
    /// `--runs`, or if times are required and cannot be compared.
    Result<> add_round(Figures earlier, Figures later);

    /// Whether any figure has been compared, which it may have been in spite of an error.
    bool has_compared() const;

    /// Whether more measuring could change the verdict on a time.
    bool wants_another_round() const;

    const GateResult& result() const { return result_; }

private:
    void note_sides(const Figures& before, const Figures& after);
    void pair_up(const Figures& before, const Figures& after);
    void judge();

    Pairing pairing_;
    bool requires_times_;
    std::deque<Figures> sides_;
    std::vector<std::vector<Round>> rounds_;  ///< By work.
    GateResult result_;
};

}  // namespace redoubt::measure
