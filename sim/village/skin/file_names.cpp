#include "sim/village/skin/file_names.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/skin/sheets.hpp"

namespace redoubt {
namespace {

/// A sort of file, and the names under which we read it.
struct FileType {
    std::span<const std::string_view> extensions;
    std::vector<std::string_view> other_formats;  ///< Those that a user may take us to read.
    std::vector<std::string> stems{};
    KindIndex spellings{};  ///< Of the stems.

    bool has_stem_of(const std::filesystem::path& file) const {
        return spellings.find(file.stem().string()).has_value();
    }
};

std::vector<FileType> file_types_for(const Game& game) {
    FileType pictures{kPictureExtensions,
                      {".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tga", ".tif", ".tiff", ".svg"}};
    for (SkinPicture& layout : layouts_for(game)) pictures.stems.push_back(std::move(layout.stem));
    FileType sounds{kSoundExtensions, {".ogg", ".flac", ".m4a"}};
    for_each_cue([&](Cue cue, int variant) { sounds.stems.push_back(sound_name(cue, variant)); });
    FileType scripts{kScriptExtensions, {}};
    for (const ParticleScript& script : kParticleScripts) scripts.stems.emplace_back(script.stem());
    std::ranges::sort(scripts.stems);
    std::vector<FileType> types{std::move(pictures), std::move(sounds), std::move(scripts)};
    for (FileType& type : types) type.spellings = KindIndex({type.stems.begin(), type.stems.end()});
    return types;
}

bool has(std::span<const std::string_view> extensions, const std::filesystem::path& file) {
    return std::ranges::count(extensions, extension_of(file.string())) > 0;
}

/// Whether a word only tells one copy of a file from another, as in "tileset (2)" or "tileset_v2".
bool marks_a_copy(std::string_view word) {
    constexpr auto kMarks = std::to_array<std::string_view>({"copy", "final", "new", "sheet", "副本"});
    return parse_unsigned(word.substr(word.starts_with('v') ? 1 : 0)) || std::ranges::count(kMarks, word) > 0;
}

std::string with_sorted_words(std::string_view name) {
    std::vector<std::string_view> words = split(name, '_');
    std::ranges::sort(words);
    return join(words, "_");
}

/// The stem that a file's name is nearly: it has slips or the mark of a copy, or lacks its first word.
std::optional<std::string_view> stem_meant_by(const std::filesystem::path& file, const FileType& type) {
    const std::string whole = file.filename();
    const std::string written = canonical_name(whole.substr(0, whole.find('.')));
    const std::vector<std::string_view> stems(type.stems.begin(), type.stems.end());
    if (const std::optional<std::string_view> stem = nearest(written, stems)) return stem;

    std::string_view name = written;
    while (name.find('_') != std::string_view::npos && marks_a_copy(name.substr(name.rfind('_') + 1)))
        name = name.substr(0, name.rfind('_'));
    const auto found = std::ranges::find_if(stems, [&](std::string_view stem) {
        const std::string sorted = with_sorted_words(stem);
        return name == stem.substr(stem.find('_') + 1) ||
               nearest(with_sorted_words(name), std::array<std::string_view, 1>{sorted});
    });
    return found == stems.end() ? std::nullopt : std::optional(*found);
}

/// The name that a file which is not read seems meant to have.
std::optional<std::string> name_meant_by(const std::filesystem::path& file, const FileType& type) {
    const bool is_readable = has(type.extensions, file);
    if (is_readable ? type.has_stem_of(file) : !has(type.other_formats, file)) return std::nullopt;
    const std::optional<std::string_view> stem = stem_meant_by(file, type);
    if (!stem) return std::nullopt;
    return std::string(*stem) + (is_readable ? extension_of(file.string()) : std::string(type.extensions[0]));
}

void warn_of_misnamed(const FileType& type, SkinFiles& files) {
    const std::vector<std::string> paths = files.paths();
    for (auto path = paths.begin(); path != paths.end(); ++path) {
        const std::filesystem::path file = *path;
        const std::optional<std::filesystem::path> meant = name_meant_by(file, type);
        if (!meant) continue;
        // A file of the right name in a later folder is one that this file was meant to replace.
        const std::optional<std::string> used = files.find(meant->stem().string(), type.extensions);
        if (used && (std::filesystem::path(*used).parent_path() == file.parent_path() ||
                     std::ranges::count(paths.begin(), path, *used) > 0))
            continue;
        files.warn({"misnamed-resource",
                    fmt::format("a skin has no file of this name, so it is ignored; did you mean {}?",
                                quote(meant->string())),
                    {file}});
    }
}

/// Those of a game with the standard kinds.
const std::vector<FileType>& standard_file_types() {
    static const std::vector<FileType> types = file_types_for(standard_kinds());
    return types;
}

}  // namespace

bool is_skin_file(const std::string& path) {
    const std::filesystem::path file = path;
    const std::string stem = file.stem();
    if (has(kPictureExtensions, file)) {
        for (const char* prefix : {"enemy", "tower", "bullet"}) {
            if (fold(stem).starts_with(prefix)) return true;
        }
    }
    return std::ranges::any_of(standard_file_types(), [&](const FileType& type) {
        return has(type.extensions, file) && type.has_stem_of(file);
    });
}

bool holds_skin_file(const std::string& folder) {
    return std::ranges::any_of(SkinFiles({&folder, 1}).paths(), is_skin_file);
}

bool holds_misnamed_file(const std::string& folder) {
    SkinFiles files({&folder, 1});
    for (const FileType& type : standard_file_types()) warn_of_misnamed(type, files);
    return !files.warnings().empty();
}

void warn_of_misnamed(const Game& game, SkinFiles& files) {
    if (files.empty()) return;
    for (const FileType& type : file_types_for(game)) warn_of_misnamed(type, files);
}

}  // namespace redoubt
