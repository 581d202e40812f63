#include "core/gfx/contact_sheet.hpp"

#include <algorithm>

#include "core/gfx/font.hpp"
#include "core/gfx/transform.hpp"
#include "core/math/integer.hpp"

namespace redoubt {
namespace {

int dot_for(Size picture) { return picture.width >= 400 ? 2 : 1; }
int gap_for(Size picture) { return 4 * dot_for(picture); }

/// From one picture to the next.
Size pitch_for(Size picture) {
    const int gap = gap_for(picture);
    return {picture.width + gap, picture.height + kTextHeight * dot_for(picture) + 2 * gap};
}

}  // namespace

int ContactSheetLayout::natural_columns(int count) { return static_cast<int>(isqrt(count - 1)) + 1; }

Size ContactSheetLayout::size() const {
    const Size pitch = pitch_for(picture);
    const auto rows = static_cast<int>(ceil_div(count, columns));
    return {columns * pitch.width + gap_for(picture), rows * pitch.height + gap_for(picture)};
}

ContactSheetLayout ContactSheetLayout::shrunk_to(int most) const {
    ContactSheetLayout layout = *this;
    while (std::max(layout.size().width, layout.size().height) > most && layout.picture.width > 1) {
        --layout.picture.width;
        layout.picture.height = std::max(1, picture.height * layout.picture.width / picture.width);
    }
    return layout;
}

ContactSheet::ContactSheet(const ContactSheetLayout& layout)
    : layout_(layout), image_(layout.size(), rgb(0x14101a)) {}

void ContactSheet::add(const Image& picture, std::string_view caption) {
    REDOUBT_ASSERT(picture.size() == layout_.picture && added_ < layout_.count);
    const Size pitch = pitch_for(layout_.picture);
    const int gap = gap_for(layout_.picture);
    const Spot corner{gap + added_ % layout_.columns * pitch.width,
                      gap + added_ / layout_.columns * pitch.height};
    ++added_;
    paste(image_, picture, corner);

    DrawList list;
    list.clip_to(Rect::at(corner, {picture.width(), pitch.height}));
    draw_text(list, caption, corner + Spot{0, picture.height() + gap * 3 / 4}, dot_for(layout_.picture),
              rgb(0xf6eedc));
    rasterise(list.draws(), image_, image_.bounds(), default_kernels());
}

}  // namespace redoubt
