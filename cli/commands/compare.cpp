#include "sim/tools/compare/compare.hpp"

#include "cli/subcommand.hpp"
#include "core/media/png.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kA{"A", "", "A PNG or a video, such as the expected one", Option::Count::required};
constexpr Option kB{"B", "", "Another of the same kind", Option::Count::required};
constexpr Option kTolerance{"--tolerance", "N",
                            "Let each channel of a pixel be this far off, from 0 (default) to 255"};
constexpr Option kMaxPixels{"--max-pixels", "N", "Let this many pixels of a frame differ (default 0)"};

Result<ExitCode> compare(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const auto tolerance, arguments.parsed(kTolerance, parse_whole<0, 255>));
    REDOUBT_TRY_ASSIGN(const auto max_pixels, arguments.parsed(kMaxPixels, parse_whole<0, kMaxPngPixels>));
    const CompareOptions options{arguments.all(kA).front(), arguments.all(kB).front(), tolerance.value_or(0),
                                 max_pixels.value_or(0), call.outputs(".png")};
    REDOUBT_TRY_ASSIGN(const CompareResult result, compare_pictures(options, call.context()));
    return call.answer(result.differs() ? ExitCode::check_failed : ExitCode::ok, report::forms_of(result));
}

}  // namespace

Subcommand compare_command() {
    return {"compare",
            "Compare two PNGs or two videos, pixel by pixel",
            "redoubt compare golden.png new.png -o difference.png",
            {{"Options", {kA, kB, kTolerance, kMaxPixels}}},
            compare,
            report::reopen<CompareResult, report::forms_of>,
            {".png"}};
}

}  // namespace redoubt::cli
