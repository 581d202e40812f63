#include "sim/tools/compare/compare.hpp"

#include "cli/subcommand.hpp"
#include "core/media/png.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kA{"A", "", "A PNG or a video, usually the expected one", Option::Count::required};
constexpr Option kB{"B", "", "The PNG or video to compare it with", Option::Count::required};
constexpr Option kTolerance{"--tolerance", "N",
                            "Ignore colour differences up to this, from 0 (default) to 255"};
constexpr Option kMaxPixels{"--max-pixels", "N",
                            "Accept this many differing pixels in each frame (default 0)"};

Result<ExitCode> compare(Invocation& call) {
    const Arguments& arguments = call.arguments();
    CompareOptions options{
        .a = *arguments.text(kA), .b = *arguments.text(kB), .outputs = call.outputs(".png")};
    REDOUBT_TRY(arguments.read(kTolerance, parse_whole<0, 255>, options.tolerance));
    REDOUBT_TRY(arguments.read(kMaxPixels, parse_whole<0, kMaxPngPixels>, options.max_pixels));
    REDOUBT_TRY_ASSIGN(const CompareResult result, compare_pictures(options, call.context()));
    return call.answer(exit_code_for(!result.differs()), report::forms_of(result));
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
