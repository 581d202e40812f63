#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/gfx/image.hpp"
#include "core/io/json_cursor.hpp"
#include "sim/interface/hash.hpp"

namespace redoubt::attach::picture {

/// Null after an error.
using SharedImage = std::shared_ptr<const Image>;

/// Reads an object with "png", or with "rgba", "width" and "height". Errors go into the cursor.
SharedImage read_image(const json::Cursor& in);

/// The sprites of one painter, so that each is decoded once and not for every frame.
class ImageCache {
public:
    /// As `read_image`.
    SharedImage embedded(const json::Cursor& in);

    /// Reads the PNG file that a string names.
    SharedImage file(const json::Cursor& path);

    /// Begins an answer, whose sprites together have a limit.
    void start_answer();

private:
    SharedImage find_or_read(Hash key, const json::Cursor& in, SharedImage (*read)(const json::Cursor&));

    std::map<Hash, SharedImage> earlier_;  ///< Those of the answer before, which are likely to come again.
    std::map<Hash, SharedImage> current_;
    std::int64_t pixels_ = 0;
};

}  // namespace redoubt::attach::picture
