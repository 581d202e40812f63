#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"

namespace redoubt {

// Of those for one sort of file, the earlier counts.
inline constexpr std::array<std::string_view, 1> kPictureExtensions{".png"};
inline constexpr std::array<std::string_view, 1> kScriptExtensions{".lua"};
inline constexpr std::array<std::string_view, 2> kSoundExtensions{".wav", ".mp3"};

/// The folder that a user means by a skin: the resources of a project or a game, or else that folder itself.
Result<std::string> find_skin_folder(const std::string& folder);

/// The resources in, beside or around a game's folder, then those that go with a config that it inherits. Any
/// other name, such as that of a built-in game or a replay, has none.
std::vector<std::string> find_resource_folders(const std::string& game);

/// The files that stand in for our own art, particle scripts and sounds, and what is wrong with them. Nothing
/// in a skin is an error: a file that cannot be used gets a warning, and ours is used instead.
class SkinFiles {
public:
    /// No files at all.
    SkinFiles() = default;

    /// The files in some folders. Where two have one of the same name, the earlier folder's counts.
    explicit SkinFiles(std::span<const std::string> folders);

    bool empty() const { return folders_.empty(); }

    /// The path of a file such as "enemy_king_slime", which may be spelled in any way that a kind may.
    std::optional<std::string> find(std::string_view stem,
                                    std::span<const std::string_view> extensions) const;

    /// The value of `read(path)` for such a file. Nothing if there is none, or if it fails, which is noted.
    template <class T>
    std::optional<T> load(std::string_view stem, std::span<const std::string_view> extensions,
                          const auto& read) {
        const std::optional<std::string> path = find(stem, extensions);
        if (!path) return std::nullopt;
        Result<T> loaded = read(*path);
        if (loaded) return *std::move(loaded);
        warn_of_flaw(loaded.error(), "; the built-in one is used");
        return std::nullopt;
    }

    /// Of every file in the folders, but for hidden ones.
    std::vector<std::string> paths() const;

    /// Notes what is wrong within a file, as a bad-resource.
    void warn_of_flaw(Diagnostic flaw, std::string_view consequence = {});

    /// Notes anything else that is wrong.
    void warn(Diagnostic warning);
    std::span<const Diagnostic> warnings() const { return warnings_; }

private:
    struct File {
        std::string path;
        std::string stem;
        std::string extension;  ///< In lower case, with its dot.
    };

    std::vector<std::vector<File>> folders_;
    std::vector<Diagnostic> warnings_;
};

}  // namespace redoubt
