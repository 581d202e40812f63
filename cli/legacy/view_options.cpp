#include "cli/legacy/view_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/legacy/skins.hpp"
#include "core/io/text.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/content/numbers.hpp"

namespace redoubt::cli {
namespace {

Result<Size> parse_size(std::string_view text) {
    const std::string lower = to_lower(text);
    const std::vector<std::string_view> sides = split(lower, 'x');
    const auto side = [&](std::size_t index) {
        const std::int64_t pixels = sides.size() == 2 ? parse_integer(sides[index]).value_or(0) : 0;
        return pixels <= kMaxPictureSide && pixels > 0 ? static_cast<int>(pixels) : 0;
    };
    if (side(0) == 0 || side(1) == 0)
        return usage_error(fmt::format("expected WxH, each from 1 to the limit of {}, not {}",
                                       kMaxPictureSide, quote(text)));
    return Size{side(0), side(1)};
}

Result<View> parse_camera(std::string_view text) {
    std::vector<std::optional<double>> numbers;
    for (const std::string_view part : split(text, ',')) numbers.push_back(parse_number(trim(part)));
    const bool has_centre = numbers.size() > 1;
    if (!has_centre) numbers.insert(numbers.begin(), {0, 0});
    if (numbers.size() == 2) numbers.emplace_back(1);
    if (numbers.size() != 3 || std::ranges::count(numbers, std::optional<double>()) > 0)
        return usage_error(fmt::format("expected X,Y,ZOOM, such as 14,7.5,2, not {}", quote(text)));

    const Point centre{{to_nearest_units(*numbers[0], kScale<Length>)},
                       {to_nearest_units(*numbers[1], kScale<Length>)}};
    const Millionths zoom{to_nearest_units(*numbers[2], kScale<Millionths>)};
    if (!Box::around({}, kTile * kMaxMapSide * 2).contains(centre))
        return usage_error("that centre is far outside any map");
    if (zoom < kMinZoom || zoom > kMaxZoom)
        return usage_error(fmt::format("the zoom must be from {} to {}",
                                       to_number(kMinZoom.raw, kScale<Millionths>), kMaxZoom / kOneWhole));
    return View{.centre = has_centre ? std::optional(centre) : std::nullopt, .zoom = zoom};
}

Result<Id> parse_subject(std::string_view text) {
    if (to_lower(text) == "hero") return Id::none;
    const std::int64_t id = parse_integer(text).value_or(0);
    if (id < 1)
        return usage_error(
            fmt::format("expected an id that 'redoubt state' lists, or 'hero', not {}", quote(text)));
    return Id{id};
}

}  // namespace

Result<Framing> parse_framing(const Arguments& arguments, const RunSpec& spec) {
    REDOUBT_TRY_ASSIGN(const std::optional<Size> size, arguments.parsed(kSize, parse_size));
    REDOUBT_TRY_ASSIGN(const std::optional<View> camera, arguments.parsed(kCamera, parse_camera));
    REDOUBT_TRY_ASSIGN(const std::optional<Id> subject, arguments.parsed(kFollow, parse_subject));
    Framing framing;
    if (camera) framing.view = *camera;
    const Window& window = spec.header.game->window;
    framing.view.size = size.value_or(Size{window.width, window.height});
    if (subject) {
        framing.follower.emplace(spec, *subject);
        if (!framing.view.zoom) framing.view.zoom = kOneWhole * 2;
    }
    const Map& map = spec.header.game->map;
    if (const Camera seen = camera_for(map, framing.view);
        !subject && framing.view.centre && seen.to_picture(map.bounds()).clipped(seen.viewport()).empty())
        kViewLog(log::Level::warning, "--camera: the map, which is {} x {} tiles, is out of view", map.width,
                 map.height);
    for (const std::string& list : arguments.all(kOverlay)) {
        const Result<OverlaySet> overlays = parse_overlays(list);
        if (!overlays) return Arguments::about(kOverlay, overlays.error());
        framing.overlays |= *overlays;
    }
    return framing;
}

}  // namespace redoubt::cli
