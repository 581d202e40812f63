#include "tests/cli/program.hpp"

#include <cstdlib>
#include <filesystem>
#include <iterator>

#include <fmt/format.h>
#include <sys/wait.h>

#include "core/io/json.hpp"
#include "core/io/text.hpp"

namespace redoubt::test {
namespace {

std::optional<json::Value> child(json::Value parent, std::string_view step) {
    const std::optional<std::int64_t> index = parse_integer(step);
    if (!index) return parent.find(step);
    if (*index >= std::ssize(parent)) return std::nullopt;
    return *std::next(parent.items().begin(), *index);
}

}  // namespace

std::string Ran::operator[](std::string_view path) const {
    const Result<Source> source = Source::decode("standard output", out);
    const Result<json::Document> document = json::Document::parse(*source, source->text());
    if (!document) return "not one JSON document: " + out + err;
    std::optional<json::Value> value = document->root();
    for (const std::string_view step : split(path, '.')) value = value ? child(*value, step) : value;
    if (!value) return "missing";
    if (value->string()) return std::string(*value->string());
    if (value->number()) return fmt::format("{}", *value->number());
    if (value->boolean()) return fmt::format("{}", *value->boolean());
    return value->type() == json::Type::null ? "null" : std::to_string(value->size());
}

Program::Program() {
    // The failures that tests plant must not show up in the CI job that runs them.
    for (const char* variable : {"GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "CI_PROJECT_DIR", "WORKSPACE"})
        unsetenv(variable);

    const std::string grass = "0,0,0,0,0,0,0,0\n";
    std::string road = R"(0\-1\4\1,)";
    for (int x = 1; x < 7; ++x) road += R"(0\-1\4,)";
    folder.write("lane/map.csv", grass + road + "0\\-1\\0\\0\n" + grass);
    folder.write("lane/level.json", R"([{"rewards": 25, "interval": 1, "spawn_list": [
        {"enemy": "slime"}, {"enemy": "slime", "interval": 1}, {"enemy": "slime", "interval": 3}]}])");
    folder.write("lane/config.json", R"({
        "basic": {"window_width": 320, "window_height": 180},
        "player": {"speed": 3, "normal_attack_interval": 1, "normal_attack_damage": 8, "skill_interval": 4, "skill_damage": 8},
        "tower": {"archer": {"interval": 0.5, "damage": 10, "view_range": 3, "cost": 30, "upgrade_cost": 20}},
        "enemy": {"slime": {"hp": 50, "speed": 0.9375, "damage": 1, "reward_ratio": 0.5, "recover_range": -1}}})");
    folder.write("win.script",
                 "0 place archer 2 0\n1s place archer 4 2\n2s move -1 0\n2.5s move 0 0\n3s flash\n"
                 "0:05 upgrade archer\nend expect outcome == won\n");
}

Ran Program::sh(const std::string& command) const {
    const std::string tests = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const std::string line = fmt::format("cd '{0}' && PATH='{1}/../bin':'{1}':$PATH && ({2}) >.out 2>.err",
                                         folder.path(), tests, command);
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), folder.read(".out"), folder.read(".err")};
}

void Program::edit(std::string_view file, std::string_view from, std::string_view to) const {
    std::string text = folder.read(file);
    const std::size_t at = text.find(from);
    ASSERT_NE(at, std::string::npos) << from;
    folder.write(file, text.replace(at, from.size(), to));
}

}  // namespace redoubt::test
