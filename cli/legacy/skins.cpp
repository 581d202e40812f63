#include "cli/legacy/skins.hpp"

#include "cli/play_options.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/skin/folders.hpp"
#include "sim/village/skin/spelling.hpp"

namespace redoubt::cli {
namespace {

/// Other files stay unprotected, so that a picture can be written into a skin's folder twice.
SkinFiles open_folders(Invocation& call, std::span<const std::string> folders) {
    for (const std::string& folder : folders)
        kViewLog(log::Level::info, "taking art and sound from {}", folder);
    SkinFiles files(folders);
    for (std::string& path : files.paths()) {
        if (is_skin_file(path)) call.files().note_input(std::move(path));
    }
    return files;
}

}  // namespace

Result<SkinFiles> open_skin(Invocation& call, const std::optional<std::string>& play) {
    const Arguments& arguments = call.arguments();
    const std::optional<std::string> game = arguments.has(kGame) ? arguments.text(kGame) : play;
    std::vector<std::string> folders;
    if (game && !arguments.has(kNoResources)) folders = find_resource_folders(*game);
    const std::optional<std::string> skin = arguments.text(kSkin);
    if (!skin) return open_folders(call, folders);

    const Result<std::string> folder = find_skin_folder(*skin);
    if (!folder) return Arguments::about(kSkin, folder.error());
    folders.insert(folders.begin(), *folder);
    SkinFiles files = open_folders(call, folders);
    if (!holds_skin_file(*folder))
        files.warn({"empty-skin",
                    "the skin has no file that is read, such as tileset.png or sound_win.wav",
                    {*folder}});
    return files;
}

void mention_warnings(const SkinFiles& files) {
    for (const Diagnostic& warning : files.warnings()) kViewLog.report(warning);
}

}  // namespace redoubt::cli
