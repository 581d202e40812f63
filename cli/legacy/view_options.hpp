#pragma once

#include <optional>

#include "cli/legacy/follower.hpp"
#include "cli/picture_options.hpp"
#include "cli/subcommand.hpp"
#include "sim/village/overlay/overlays.hpp"
#include "sim/village/view/view.hpp"

namespace redoubt::cli {

/// What the command line asks a picture to show.
struct Framing {
    View view{};
    OverlaySet overlays = 0;
    std::optional<Follower> follower{};  ///< Takes the place of the view's centre.
};

/// The spec must outlive the result.
Result<Framing> parse_framing(const Arguments& arguments, const RunSpec& spec);

}  // namespace redoubt::cli
