#pragma once

#include "report/forms.hpp"
#include "sim/tools/gate/figures.hpp"
#include "sim/tools/trend/trend.hpp"

namespace redoubt::report {

Forms forms_of(const measure::ProfileResult& result);
Forms forms_of(const measure::MemoryResult& result);
Forms forms_of(const measure::BenchResult& result);
Forms forms_of(const measure::TrendResult& result);

/// A play or a benchmark, and why it failed by itself, whatever the gate says.
struct OwnCheck {
    std::string name{};
    std::string type{};                       ///< The kind of failure, for JUnit.
    std::vector<std::string> failures{};      ///< Printable lines. There are none if it passed.
    std::optional<FailureDetails> failure{};  ///< That of its play, which becomes the first of those lines.
};

OwnCheck own_check_of(const measure::MeasuredPlay& play);

/// Adds the gate's verdict to the text of a measurement, and gives it Markdown, JUnit and the figures for
/// github-action-benchmark.
Forms with_gate(Forms forms, const measure::Measurement& measurement, std::vector<OwnCheck> checks,
                measure::Figures figures);

}  // namespace redoubt::report
