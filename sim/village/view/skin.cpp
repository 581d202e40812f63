#include "sim/village/view/skin.hpp"

#include <algorithm>

namespace redoubt {
namespace {

int clear_rows_on_top(const Image& frame) {
    const std::span<const Colour> pixels = frame.pixels();
    const auto first = std::ranges::find_if(pixels, [](Colour c) { return c.a != 0; });
    return static_cast<int>((first - pixels.begin()) / frame.width());
}

}  // namespace

void Skin::set(std::string_view name, Sheet sheet) {
    sheet.headroom = sheet.frames.front().height();
    for (const Image& frame : sheet.frames)
        sheet.headroom = std::min(sheet.headroom, clear_rows_on_top(frame));
    sheets_[std::string(name)] = std::move(sheet);
}

const Sheet* Skin::find(std::string_view name) const {
    const auto found = sheets_.find(name);
    return found == sheets_.end() ? nullptr : &found->second;
}

}  // namespace redoubt
