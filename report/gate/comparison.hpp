#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/gate/rule.hpp"

namespace redoubt::report {

/// What must have been compared for a comparison to pass.
struct Required {
    bool times = false;         ///< Even if the side before is from another machine.
    bool every_subject = true;  ///< Of either side.
};

/// Before and after, over one or more rounds of measuring.
class Comparison {
public:
    /// `name` is what the user calls the side before: a file or a program.
    Comparison(std::string name, Pairing pairing, Thresholds thresholds, Required required = {})
        : name_(std::move(name)), pairing_(pairing), thresholds_(thresholds), required_(required) {}

    // The changes point into the readings.
    Comparison(const Comparison&) = delete;
    Comparison& operator=(const Comparison&) = delete;

    /// Takes two results of one command. It is an error if they have no figure in common, if they differ in
    /// `--runs`, or if times are required and cannot be compared.
    Result<> add_round(Node before, Node after);

    int rounds() const { return rounds_; }

    /// Whether any figure has been compared, which it may have been in spite of an error.
    bool has_compared() const;

    /// Whether no figure is worse, and no required subject is on one side only.
    bool has_passed() const;

    /// Whether more measuring could change the verdict on a time.
    bool wants_another_round() const;

    /// Writes the object that a result has as `gate`.
    void write(json::Writer& out) const;

private:
    struct Subject {
        std::vector<Round> rounds;
        std::vector<Change> changes{};

        const Reading& reading() const { return *rounds.front().after; }
        Finding verdict() const;
    };

    /// `worse` or `too_noisy` if any figure is, else `better` if any is, else `same`.
    Finding worst_finding() const;

    /// That finding, or "incomplete" if something was left out and nothing is worse.
    std::string_view verdict() const;

    bool has_unmatched() const { return !only_after_.empty() || !only_before_.empty(); }
    void describe_sides(Node before, Node after);
    void pair_up(std::vector<Reading> before, std::vector<Reading> after);
    bool has_change(const std::function<bool(const Change&)>& is_wanted) const;

    std::string name_;
    Pairing pairing_;
    Thresholds thresholds_;
    Required required_;
    int rounds_ = 0;
    std::string before_;  ///< The JSON that describes the side before.
    std::vector<std::string> notes_;
    std::vector<std::string> only_after_;  ///< The names of the subjects that the side before lacks.
    std::vector<std::string> only_before_;
    std::optional<std::string> why_no_times_;  ///< If there are times, and they are not compared.
    std::deque<Reading> readings_;
    std::vector<Subject> subjects_;
};

}  // namespace redoubt::report
