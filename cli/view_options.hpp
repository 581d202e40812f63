#pragma once

#include <optional>

#include "cli/follower.hpp"
#include "cli/subcommand.hpp"
#include "sim/village/overlay/overlays.hpp"
#include "sim/village/view/view.hpp"

namespace redoubt::cli {

inline constexpr Option kSize{"--size", "WxH", "In pixels, up to 8192x8192 (the game's window size)"};

/// What the command line asks a picture to show.
struct Framing {
    View view{};
    OverlaySet overlays = 0;
    std::optional<Follower> follower{};  ///< Takes the place of the view's centre.
};

OptionGroup view_options();

/// Without `--follow`, which plays the game a second time.
OptionGroup fixed_view_options();

/// The spec must outlive the result.
Result<Framing> parse_framing(const Arguments& arguments, const RunSpec& spec);

}  // namespace redoubt::cli
