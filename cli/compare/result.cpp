#include "cli/compare/result.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/gfx/difference_sheet.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"
#include "core/media/png.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::cli {
namespace {

std::string verdict_label(const Comparison& comparison) {
    const std::optional<Comparison::Frame>& first = comparison.first_difference;
    const std::string frame = comparison.is_video ? fmt::format("Frame {}: ", first ? first->index : 0) : "";
    if (!first && comparison.first_mistiming) return "The same frames, at different times";
    if (!first)
        return frame + (comparison.largest == 0 ? "No difference" : "No difference beyond what is allowed");
    if (!first->difference)
        return frame + (comparison.sides[0].shown.size() == Size{} ? "Only in B" : "Only in A");
    const std::string pixels = counted(first->difference->pixels, "differing pixel");
    if (comparison.sides[0].size != comparison.sides[1].size) return frame + "Different sizes, " + pixels;
    return fmt::format("{}{}, off by up to {}", frame, pixels, first->difference->largest);
}

void write_side(json::Writer& out, const Comparison::Side& side) {
    out.member("file", side.file);
    out.member("width", side.size.width);
    out.member("height", side.size.height);
    out.member("frames", side.frames);
}

void write_frame(json::Writer& out, const Comparison::Frame& frame) {
    out.member("frame", frame.index);
    out.member("time_ms", frame.time_ms);
    if (!frame.difference) {
        for (const std::string_view key : {"pixels", "max_channel_difference", "bounds"}) out.key(key).null();
        return;
    }
    out.member("pixels", frame.difference->pixels);
    out.member("max_channel_difference", frame.difference->largest);
    out.key("bounds").object([&] {
        const Rect& bounds = frame.difference->bounds;
        out.member("x", bounds.left);
        out.member("y", bounds.top);
        out.member("width", bounds.width());
        out.member("height", bounds.height());
    });
}

void write_mistiming(json::Writer& out, const Comparison::Mistiming& mistiming) {
    out.member("frame", mistiming.index);
    out.member("a_time_ms", mistiming.times_ms[0]);
    out.member("b_time_ms", mistiming.times_ms[1]);
}

}  // namespace

Result<> write_sheets(Invocation& call, const Comparison& comparison, int tolerance) {
    constexpr const char* kSignature = "redoubt compare";
    if (call.outputs(".png").empty()) return {};
    const auto label = [](char letter, const Comparison::Side& side) {
        // The font has only ASCII, and a row of empty boxes is worse than no name.
        const bool is_legible = utf8::find_non_ascii(side.file) == std::string_view::npos;
        return fmt::format("{}{} ({} x {})", letter, is_legible ? ": " + printable(side.file) : "",
                           side.size.width, side.size.height);
    };
    const auto& [a, b] = comparison.sides;
    const Image sheet = draw_difference_sheet(a.shown, b.shown, tolerance,
                                              {label('A', a), label('B', b), verdict_label(comparison)});
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(sheet, std::array{PngText{"Software", kSignature}}));
    for (const std::string& path : call.outputs(".png")) {
        // After `-o *.png`, the picture that is there is a golden one.
        REDOUBT_TRY(check_signed(path, kSignature) ? call.files().write(path, png)
                                                   : call.files().write_keeping_previous(path, png));
    }
    return {};
}

void write_comparison(json::Writer& out, const Comparison& comparison, const Allowance& allowance) {
    out.member("kind", comparison.is_video ? "video" : "picture");
    out.key("a").object([&] { write_side(out, comparison.sides[0]); });
    out.key("b").object([&] { write_side(out, comparison.sides[1]); });
    out.member("tolerance", allowance.tolerance);
    out.member("max_pixels", allowance.max_pixels);
    out.member("compared_frames", std::min(comparison.sides[0].frames, comparison.sides[1].frames));
    out.member("differing_frames", comparison.differing_frames);
    out.member("max_differing_pixels", comparison.most_pixels);
    out.member("max_channel_difference", comparison.largest);
    out.key("first_difference");
    if (comparison.first_difference)
        out.object([&] { write_frame(out, *comparison.first_difference); });
    else
        out.null();
    out.key("timing_difference");
    if (comparison.first_mistiming)
        out.object([&] { write_mistiming(out, *comparison.first_mistiming); });
    else
        out.null();
}

}  // namespace redoubt::cli
