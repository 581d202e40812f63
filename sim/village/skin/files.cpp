#include "sim/village/skin/files.hpp"

#include <array>

#include "core/io/file.hpp"
#include "sim/village/content/folder.hpp"

namespace redoubt {

namespace fs = std::filesystem;

SkinFiles::SkinFiles(std::span<const std::string> folders) {
    for (const std::string& folder : folders) {
        std::vector<File> files;
        for (const fs::path& path : list_folder(folder).files)
            files.push_back({path, path.stem(), extension_of(path.string())});
        if (!files.empty()) folders_.push_back(std::move(files));
    }
}

std::optional<std::string> SkinFiles::find(std::string_view name) const {
    const std::string extension = fs::path(name).extension();
    return find(fs::path(name).stem().string(), std::array<std::string_view, 1>{extension});
}

std::optional<std::string> SkinFiles::find(std::string_view stem,
                                           std::span<const std::string_view> extensions) const {
    if (empty()) return std::nullopt;
    const KindIndex spellings({stem});
    for (const std::vector<File>& files : folders_) {
        for (const std::string_view extension : extensions) {
            const File* best = nullptr;
            for (const File& file : files) {
                if (file.extension == extension &&
                    (file.stem == stem || (best == nullptr && spellings.find(file.stem))))
                    best = &file;
            }
            if (best) return best->path;
        }
    }
    return std::nullopt;
}

std::vector<std::string> SkinFiles::paths() const {
    std::vector<std::string> paths;
    for (const std::vector<File>& files : folders_) {
        for (const File& file : files) paths.push_back(file.path);
    }
    return paths;
}

void SkinFiles::reject(Diagnostic reason) {
    reason.message += "; the built-in one is used";
    warn_of_flaw(std::move(reason));
}

void SkinFiles::warn_of_flaw(Diagnostic flaw) {
    // Each reader has codes of its own, and a user needs one for all.
    flaw.code = "bad-resource";
    warn(std::move(flaw));
}

void SkinFiles::warn(Diagnostic warning) {
    warning.severity = Severity::warning;
    warnings_.push_back(std::move(warning));
}

}  // namespace redoubt
