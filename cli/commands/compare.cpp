#include "cli/compare/comparison.hpp"
#include "cli/compare/result.hpp"
#include "cli/subcommand.hpp"
#include "core/io/json_lists.hpp"
#include "core/media/png.hpp"
#include "report/compare_text.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kA{"A", "", "A PNG or a video, such as the expected one", Option::Count::required};
constexpr Option kB{"B", "", "Another of the same kind", Option::Count::required};
constexpr Option kTolerance{"--tolerance", "N",
                            "Let each channel of a pixel be this far off, from 0 (default) to 255"};
constexpr Option kMaxPixels{"--max-pixels", "N", "Let this many pixels of a frame differ (default 0)"};

Result<Allowance> parse_allowance(const Arguments& arguments) {
    REDOUBT_TRY_ASSIGN(const auto tolerance, arguments.parsed(kTolerance, parse_whole<0, 255>));
    REDOUBT_TRY_ASSIGN(const auto max_pixels, arguments.parsed(kMaxPixels, parse_whole<0, kMaxPngPixels>));
    return Allowance{static_cast<int>(tolerance.value_or(0)), max_pixels.value_or(0)};
}

Result<ExitCode> compare(Invocation& call) {
    const std::string a = *call.arguments().text(kA);
    const std::string b = *call.arguments().text(kB);
    call.files().note_input(a);
    call.files().note_input(b);
    REDOUBT_TRY_ASSIGN(const Allowance allowance, parse_allowance(call.arguments()));
    REDOUBT_TRY_ASSIGN(const Comparison comparison, compare_files(a, b, allowance));
    REDOUBT_TRY(write_sheets(call, comparison, allowance.tolerance));
    const ExitCode code = comparison.differs() ? ExitCode::check_failed : ExitCode::ok;
    return call.answer(code, [&](json::Writer& out) {
        write_comparison(out, comparison, allowance);
        write_values(out.key("pictures"), call.outputs(".png"));
    });
}

}  // namespace

Subcommand compare_command() {
    return {"compare",
            "Compare two PNGs or two videos, pixel by pixel",
            "redoubt compare golden.png new.png -o difference.png",
            {{"Options", {kA, kB, kTolerance, kMaxPixels}}},
            compare,
            report::untyped<report::describe_comparison>,
            {".png"}};
}

}  // namespace redoubt::cli
