#pragma once

#include <string_view>

#include "core/gfx/image.hpp"

namespace redoubt {

/// Where the pictures of a contact sheet go: in rows, each over its caption.
struct ContactSheetLayout {
    Size picture;
    int count;
    int columns;

    /// The number of columns that leaves the sheet about as wide as a screen.
    static int natural_columns(int count);

    /// Of the whole sheet.
    Size size() const;

    /// The same with pictures of the same shape, but small enough that no side of the sheet passes `most`.
    ContactSheetLayout shrunk_to(int most) const;
};

/// Several pictures of one size laid out as one.
class ContactSheet {
public:
    explicit ContactSheet(const ContactSheetLayout& layout);

    /// Fills the next place.
    void add(const Image& picture, std::string_view caption);

    const Image& image() const { return image_; }

private:
    ContactSheetLayout layout_;
    Image image_;
    int added_ = 0;
};

}  // namespace redoubt
