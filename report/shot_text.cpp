#include "report/shot_text.hpp"

#include <utility>

#include <fmt/format.h>

#include "sim/interface/wording.hpp"

namespace redoubt::report {

std::string describe_shots(Node result) {
    std::string text;
    const Node sheet = result["sheet"];
    std::string last_file;
    result["shots"].for_each_item([&](Node shot) {
        if (sheet) {
            if (std::exchange(last_file, shot["file"].text()) != shot["file"].text())
                text += fmt::format("wrote {}: {} on a sheet of {} x {}\n", shot["file"].text(),
                                    counted(sheet["pictures"].integer(), "picture"), sheet["width"].text(),
                                    sheet["height"].text());
            return;
        }
        text +=
            fmt::format("wrote {}: {}, {} x {}\n", shot["file"].text(),
                        describe_tick({shot["tick"].integer()}), shot["width"].text(), shot["height"].text());
    });
    return text;
}

}  // namespace redoubt::report
