#include "cli/junit_files.hpp"

#include <filesystem>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"
#include "report/batch/forms.hpp"

namespace redoubt::cli {
namespace {

namespace fs = std::filesystem;

/// GitLab and Jenkins look for an attachment from the root of the checkout, wherever the job has gone since.
std::string attachment_path(const fs::path& picture) {
    for (const char* variable : {"CI_PROJECT_DIR", "WORKSPACE"}) {
        const std::string root = environment(variable);
        if (root.empty()) continue;
        std::error_code error;
        const fs::path within = fs::relative(fs::absolute(picture, error), root, error);
        if (!within.empty() && *within.begin() != "..") return within;
    }
    return picture.lexically_normal();
}

/// `wanted`, or the same with a number if someone else's file has that name.
fs::path picture_path(const fs::path& wanted, std::string_view png) {
    const auto is_ours = [&](const fs::path& path) {
        if (check_signed(path, kBatchSignature)) return true;
        const Result<std::string> there = read_file(path, png.size());
        return there && *there == png;
    };
    fs::path path = wanted;
    for (int number = 2; !is_ours(path); ++number)
        path.replace_filename(fmt::format("{}-{}.png", wanted.stem().string(), number));
    return path;
}

/// Removes the pictures of an earlier run. Those of this one cannot be claimed again, and nor can an input.
void remove_stale_pictures(ToolContext& context, const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> stale;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& path = entry->path();
        if (report::is_picture_name(path.filename().string()) && is_signed(path, kBatchSignature) &&
            context.files.claim(path, FileKind::picture))
            stale.push_back(path);
    }
    for (const fs::path& path : stale) fs::remove(path, error);

    // This fails, as it should, unless the folder is empty.
    if (!stale.empty()) rmdir(folder.c_str());
}

}  // namespace

void save_test_pictures(ToolContext& context, const std::string& path, report::TestSuite& suite) {
    const bool has_folder = !is_stream(path);
    const fs::path folder = fs::path(path).replace_extension().concat("-pictures");
    Result<> saved;
    for (report::TestCase& test : suite.cases) {
        const std::string name = std::exchange(test.attachment, "");
        if (test.png.empty() || !has_folder || !saved) continue;
        const fs::path picture = picture_path(folder / name, test.png);
        saved = context.files.write(picture, test.png);
        if (saved) test.attachment = attachment_path(picture);
    }
    if (has_folder) remove_stale_pictures(context, folder);
    if (!saved) context.errors.push_back(saved.error());
}

}  // namespace redoubt::cli
