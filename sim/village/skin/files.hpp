#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/diagnostic.hpp"

namespace redoubt {

/// The files that stand in for our own art, particle scripts and sounds, and what is wrong with them. Nothing
/// in a skin is an error: a file that cannot be used gets a warning, and ours is used instead.
class SkinFiles {
public:
    /// No files at all.
    SkinFiles() = default;

    /// The files in some folders. Where two have one of the same name, the earlier folder's counts.
    explicit SkinFiles(std::span<const std::string> folders);

    bool empty() const { return folders_.empty(); }

    /// The path of a file such as "enemy_king_slime.png", which may be spelled in any way that a kind may.
    std::optional<std::string> find(std::string_view name) const;

    /// The same for a file with any of some extensions, of which the earlier counts within a folder.
    std::optional<std::string> find(std::string_view stem,
                                    std::span<const std::string_view> extensions) const;

    /// Of every file in the folders, but for hidden ones.
    std::vector<std::string> paths() const;

    /// Notes why a file is not used, as a bad-resource.
    void reject(Diagnostic reason);

    /// Notes what is wrong within a file that is used all the same, as a bad-resource.
    void warn_of_flaw(Diagnostic flaw);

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
