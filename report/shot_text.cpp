#include "report/shot_text.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string describe_shots(const ShotResult& result) {
    std::string text;
    std::string last_file;
    for (const Screenshot& shot : result.shots) {
        if (!result.sheet)
            text += fmt::format("wrote {}: {}, {} x {}\n", printable(shot.file), describe_tick(shot.tick),
                                shot.width, shot.height);
        else if (shot.file != last_file)
            text += fmt::format("wrote {}: {} on a sheet of {} x {}\n", printable(shot.file),
                                counted(result.sheet->pictures, "picture"), result.sheet->width,
                                result.sheet->height);
        last_file = shot.file;
    }
    return text;
}

}  // namespace

Forms forms_of(const ShotResult& result) { return plain_forms(result, describe_shots); }

}  // namespace redoubt::report
