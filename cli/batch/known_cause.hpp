#pragma once

#include <string>
#include <string_view>

#include "report/result.hpp"

namespace redoubt::cli {

/// One failure as a list of known failures names it: "STATUS in PLACE at tick TICK: MESSAGE". It says more
/// than the cause that a batch groups by, since it must tell the failures of one replay apart.
struct KnownCause {
    std::string status;
    std::string place{};  ///< A function, a section of the state, or an expectation in quotes.
    std::string tick{};
    std::string message{};

    /// Every part but the status may be left out.
    static KnownCause parse(std::string_view text);

    /// `failure` is an object with `status` and `failure`.
    static KnownCause of(report::Node failure);

    /// Whether this, as it is listed, describes that failure. A part that is left out fits any.
    bool covers(const KnownCause& found) const;

    /// The form for a list, with the numbers of the message masked.
    std::string text() const;
};

}  // namespace redoubt::cli
