#pragma once

#include <string>
#include <vector>

#include "report/result.hpp"

// The words that the text, the Markdown and the JUnit of a gate and a trend share. A `figure` is a node with
// `kind`, `name` and `unit`, and a `change` one with `before`, `after`, `change_percent` and `verdict`.
namespace redoubt::report {

/// "zone walking", or "peak bytes" for a total.
std::string describe_figure(Node figure);

/// "1.25 ms", "4,096 B" or "12,345", and "-" for null. Exact figures keep every digit.
std::string describe_amount(Node figure, Node amount);

/// "+20.5%" or "-0.003%", and nothing for null.
std::string describe_percent(Node percent);

/// "+18.1% to +22.9%" for a time that was judged, and nothing for any other figure or a single turn.
std::string describe_range(Node change);

/// "worse", "too noisy to tell" and so on, in words of our own alone.
std::string describe_verdict(Node verdict);

/// "1.2 ms to 1.44 ms (+20%)".
std::string describe_change(Node figure, Node change);

/// "AMD EPYC 7763, 4 cores".
std::string describe_machine(Node machine);

/// The verdict in words. It names the figure that is most to blame for `verdict`, which is the worst of any
/// figure, and says what was not compared.
std::string summarise_gate(Node gate, std::string_view verdict);

/// "main.json (label abc123), 5 rounds".
std::string describe_before(Node gate);

/// The figures of a gate's subject that are worth a line.
std::vector<Node> notable_figures(Node subject);

/// Why each play of a measurement failed by itself, whatever the gate says.
struct Trouble {
    std::string play;
    std::string type;                ///< Its status, or "problem" if that is `passed`.
    std::vector<std::string> lines;  ///< Empty if nothing is wrong.
};
std::vector<Trouble> troubles_of(Node result);

}  // namespace redoubt::report
