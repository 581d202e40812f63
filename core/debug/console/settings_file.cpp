#include <algorithm>
#include <filesystem>
#include <vector>

#include <fmt/format.h>

#include "core/debug/console/built_ins.hpp"
#include "core/io/file.hpp"
#include "core/io/source.hpp"
#include "core/io/text.hpp"

namespace redoubt::console {
namespace {

constexpr std::size_t kMaxFileBytes = 1 << 20;

constexpr std::string_view kHeading = "# Settings for the console's 'settings load'. Any may be left out.\n";

struct Assignment {
    const Setting* setting;
    std::string_view name;  ///< As it stands in the source.
    std::function<void()> apply;
};

Diagnostic placed(Diagnostic error, const Source& source, std::string_view part) {
    error.where = source.position(part);
    return error;
}

/// Reads "PATH = VALUE # comment", where a colon or a space may stand for the sign.
Result<Assignment> read_assignment(const Registry& registry, const Source& source, std::string_view line) {
    const std::string_view name = line.substr(0, std::min(find_space(line), line.find_first_of("=:")));
    std::string_view value = trim(line.substr(name.size()));
    if (value.starts_with('=') || value.starts_with(':')) value = trim(value.substr(1));
    // A colour starts with the same mark as a comment, perhaps within quotes.
    value = trim(value.substr(0, value.find('#', 2)));

    const Result<const Setting*> setting = registry.setting(name);
    if (!setting) return placed(setting.error(), source, name);
    Result<std::function<void()>> apply = parse_value(**setting, value);
    if (!apply) return placed(apply.error(), source, value);
    return Assignment{*setting, name, *std::move(apply)};
}

/// Whether saving there loses nothing but settings. A replay, a script or a game's file must stay as it is.
bool is_replaceable(const Registry& registry, const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return true;
    const Result<Source> source = Source::read(path, kMaxFileBytes);
    if (!source) return false;
    if (source->text().starts_with(kHeading)) return true;
    return std::ranges::all_of(split(source->text(), '\n'), [&](std::string_view line) {
        return trim(line).empty() || trim(line).starts_with('#') ||
               read_assignment(registry, *source, trim(line));
    });
}

Reply summary(std::string_view done, std::size_t count, std::string_view direction, const std::string& path) {
    return reply(
        fmt::format("{} {} setting{} {} {}", done, count, count == 1 ? "" : "s", direction, printable(path)),
        Member{"file", path}, Member{"count", count});
}

}  // namespace

Result<Reply> save_settings(const Registry& registry, const std::string& path) {
    if (!is_replaceable(registry, path))
        return Diagnostic{"output-exists",
                          "this is not a file of settings, and is left as it is; give another name",
                          {path}};
    std::string text(kHeading);
    std::size_t count = 0;
    for (const Setting& setting : registry.settings()) {
        if (setting.is_action() || !setting.saved) continue;
        text += fmt::format("\n# {} ({})\n{} = {}\n", setting.summary, accepted_values(setting), setting.path,
                            value_text(setting));
        ++count;
    }
    REDOUBT_TRY(write_file(path, text));
    return summary("saved", count, "to", path);
}

Result<Reply> load_settings(const Registry& registry, const std::string& path) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMaxFileBytes));
    std::vector<Assignment> assignments;
    for (std::size_t index = 0; index < source.line_count(); ++index) {
        const std::string_view line = trim(source.line(index));
        if (line.empty() || line.starts_with('#')) continue;
        REDOUBT_TRY_ASSIGN(Assignment next, read_assignment(registry, source, line));
        const auto earlier = std::ranges::find(assignments, next.setting, &Assignment::setting);
        if (earlier != assignments.end())
            return Diagnostic{"repeated-setting",
                              fmt::format("{} is already set on line {}; remove one of the two",
                                          next.setting->path, source.position(earlier->name).line),
                              source.position(next.name)};
        assignments.push_back(std::move(next));
    }
    for (const Assignment& assignment : assignments) assignment.apply();
    return summary("loaded", assignments.size(), "from", path);
}

}  // namespace redoubt::console
