#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/interface/game.hpp"

namespace redoubt::attach {

/// The most that a replay embeds.
inline constexpr std::size_t kMostEmbeddedBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMostEmbeddedFiles = 10'000;

/// The GAME of an attached simulation: a file or a folder that only the simulation understands.
struct GameFiles {
    enum class Form : std::uint8_t { none, file, folder, too_large };

    Form form = Form::none;
    std::vector<GameFile> files{};  ///< By name. No name leads out of a folder.
    std::string path{};             ///< Where a game is that is too large to embed. A replay does not know.

    bool operator==(const GameFiles&) const = default;

    /// Reads a file, or those in a folder that match any of the patterns. `read_paths` gets their paths.
    static Result<GameFiles> load(const std::string& path, std::span<const std::string> patterns,
                                  std::vector<std::string>& read_paths);

    /// These write and read members of the object that a replay embeds.
    void write(json::Writer& out) const;
    static GameFiles read(const json::Cursor& in);

    /// Writes the files into a folder. Returns the path that `create` takes, if there is one.
    Result<std::optional<std::string>> unpack(const std::string& folder) const;
};

}  // namespace redoubt::attach
