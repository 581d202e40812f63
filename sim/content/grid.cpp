#include "sim/content/grid.hpp"

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "sim/rules/limits.hpp"

namespace redoubt {
namespace {

Diagnostic too_many(std::string_view what, const Source& source, std::string_view first_extra) {
    return {"limit", fmt::format("the map has more {} than the limit of {}", what, kMaxMapSide),
            source.position(first_extra)};
}

Result<Row> split_row(const Source& source, std::string_view line) {
    Row row;
    while (row.size() < kMaxMapSide) {
        const std::size_t comma = line.find(',');
        row.push_back(trim(line.substr(0, comma)));
        if (comma == std::string_view::npos) return row;
        line.remove_prefix(comma + 1);
    }
    return too_many("columns", source, line);
}

}  // namespace

Result<std::vector<Row>> split_grid(const Source& source) {
    std::vector<Row> rows;
    for (std::size_t index = 0; index < source.line_count(); ++index) {
        const std::string_view line = source.line(index);
        const std::size_t last = line.find_last_not_of(", \t");
        if (last == std::string_view::npos) continue;
        if (rows.size() == kMaxMapSide) return too_many("rows", source, line);
        REDOUBT_TRY_ASSIGN(rows.emplace_back(), split_row(source, line.substr(0, last + 1)));
    }
    if (rows.empty()) return Diagnostic{"empty-map", "the map has no cells", source.position(0)};
    return rows;
}

}  // namespace redoubt
