#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "core/debug/assert.hpp"

namespace redoubt {

/// A file that the build compiled into the program.
struct EmbeddedFile {
    std::string_view path;  ///< Relative to its folder, such as "meadow/map.csv".
    std::string_view bytes;
};

/// The files under data/art, sorted by path.
std::span<const EmbeddedFile> embedded_art();

/// The files under data/games, sorted by path.
std::span<const EmbeddedFile> embedded_games();

/// The files under data/particles, sorted by path.
std::span<const EmbeddedFile> embedded_particles();

/// The files under data/starters, and the headers of an adapter under packages/, sorted by path.
std::span<const EmbeddedFile> embedded_starters();

/// The files under report/pages, sorted by path.
std::span<const EmbeddedFile> embedded_pages();

/// The bytes of a file that is known to be among `files`.
inline std::string_view embedded_bytes(std::span<const EmbeddedFile> files, std::string_view path) {
    const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
    REDOUBT_ASSERT(found != files.end());
    return found->bytes;
}

}  // namespace redoubt
