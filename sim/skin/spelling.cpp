#include "sim/skin/spelling.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "sim/content/names.hpp"
#include "sim/skin/layouts.hpp"
#include "sim/skin/particle_scripts.hpp"
#include "sim/view/sound/cues.hpp"

namespace redoubt {
namespace {

std::vector<std::string> sound_names() {
    std::vector<std::string> names;
    const Sounds silent([&](Cue cue, int variant) {
        names.push_back(sound_name(cue, variant));
        return Sound{};
    });
    return names;
}

/// A sort of file, and the names under which we read it.
struct Family {
    std::vector<std::string_view> extensions;
    std::vector<std::string_view> other_formats;  ///< Those that a user may take us to read.
    std::vector<std::string> stems;
};

std::vector<Family> families_for(const Game& game) {
    Family pictures{{".png"}, {".jpg", ".jpeg", ".bmp", ".gif", ".webp"}, {}};
    for (Layout& layout : layouts_for(game)) pictures.stems.push_back(std::move(layout.stem));
    Family scripts{{".lua"}, {}, {}};
    for (const ParticleScript& script : kParticleScripts)
        scripts.stems.push_back(std::filesystem::path(script.file).stem());
    std::ranges::sort(scripts.stems);
    return {std::move(pictures),
            {{".wav", ".mp3"}, {".ogg", ".flac", ".m4a"}, sound_names()},
            std::move(scripts)};
}

bool has(const std::vector<std::string_view>& extensions, const std::filesystem::path& file) {
    return std::ranges::count(extensions, to_lower(file.extension().string())) > 0;
}

/// Whether two names differ in one place: by a letter, by two swapped ones, or by any two if they are long.
bool is_slip(std::string_view a, std::string_view b) {
    const std::size_t most = b.size() < 10 ? 1 : 2;
    for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
    for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
    return std::max(a.size(), b.size()) <= most || (a.size() == 2 && std::ranges::is_permutation(a, b));
}

void warn_of_misnamed(const Family& family, SkinFiles& files) {
    std::vector<std::string> lacking;
    for (const std::string& stem : family.stems) {
        if (!files.find(stem, family.extensions)) lacking.push_back(stem);
    }
    const KindIndex known({family.stems.begin(), family.stems.end()});
    for (const std::filesystem::path file : files.paths()) {
        const bool is_readable = has(family.extensions, file);
        if (is_readable ? known.find(file.stem().string()).has_value() : !has(family.other_formats, file))
            continue;
        const std::string name = file.filename();
        const std::string stem = name.substr(0, name.find('.'));
        std::vector<std::string_view> close;
        for (const std::string& wanted : lacking) {
            if (is_slip(fold(stem), fold(wanted))) close.push_back(wanted);
        }
        if (close.empty()) continue;
        const std::string meant =
            std::string(nearest(stem, close).value_or(close.front())) +
            (is_readable ? to_lower(file.extension().string()) : std::string(family.extensions[0]));
        files.warn({"misnamed-resource",
                    fmt::format("no file of this name is read; is it meant to be {}?", quote(meant)),
                    {file}});
    }
}

}  // namespace

bool is_skin_file(const std::string& path) {
    const std::filesystem::path file = path;
    const std::string stem = file.stem();
    if (has({".png"}, file)) {
        for (const char* prefix : {"enemy", "tower", "bullet"}) {
            if (fold(stem).starts_with(prefix)) return true;
        }
    }
    static const std::vector<Family> families = families_for({.towers = {{.bullet = {.splash = kTile}}}});
    return std::ranges::any_of(families, [&](const Family& family) {
        return has(family.extensions, file) &&
               KindIndex({family.stems.begin(), family.stems.end()}).find(stem);
    });
}

bool holds_skin_file(const std::string& folder) {
    return std::ranges::any_of(SkinFiles({&folder, 1}).paths(), is_skin_file);
}

void warn_of_misnamed(const Game& game, SkinFiles& files) {
    if (files.empty()) return;
    for (const Family& family : families_for(game)) warn_of_misnamed(family, files);
}

}  // namespace redoubt
