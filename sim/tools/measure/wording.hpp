#pragma once

#include "sim/tools/gate/result.hpp"

// The words that the messages of measurements share with their reports.

namespace redoubt::measure {

/// Three digits and a unit: "0.72 ns", "61.2 ns", "1.25 ms".
std::string short_time(double time_ns);

/// "96 B" or "349.3 KiB".
std::string short_bytes(std::int64_t bytes);

/// "zone walking", or "peak bytes" for a total. It is printable.
std::string describe_figure(const FigureName& figure);

/// "1.25 ms", "4,096 B" or "12,345", and "-" for none. Exact figures keep every digit.
std::string describe_amount(Unit unit, std::optional<double> amount);

/// "+20.5%" or "-0.003%", and nothing for none.
std::string describe_percent(std::optional<double> percent);

/// "+18.1% to +22.9%" for a time that was judged, and nothing for any other figure or a single turn.
std::string describe_range(const Change& change);

/// "worse", "too noisy to tell" and so on.
std::string_view describe_finding(Finding finding);

/// "1.2 ms to 1.44 ms (+20%)".
std::string describe_change(Unit unit, const Change& change);

/// The verdict in words. It names the figure that is most to blame for `worst`, which is the worst finding of
/// any figure, and says what was not compared.
std::string summarize(const GateResult& gate, Finding worst);

}  // namespace redoubt::measure
