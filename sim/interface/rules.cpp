#include "sim/interface/rules.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt {

Diagnostic missing_part(const Ruleset& rules, std::string_view part) {
    const std::string_view remedy = rules.how_to_add(part);
    return usage_error(fmt::format("this needs {}, which the simulation {} does not have{}{}", part,
                                   quote(rules.name()), remedy.empty() ? "" : "; its adapter must ", remedy));
}

Result<const BotType*> find_bot(const Ruleset& rules, std::string_view name) {
    if (rules.parts.bots.empty()) return missing_part(rules, kBotsPart);
    std::vector<std::string_view> names;
    for (const BotType& bot : rules.parts.bots) {
        if (bot.name == to_lower(name)) return &bot;
        names.push_back(bot.name);
    }
    return usage_error(fmt::format("there is no bot {}{}", quote(name), suggest(name, names)));
}

std::string name_of_game(const Ruleset& rules, const std::string& game) {
    return game.empty() ? std::string(rules.attached_name().value_or("")) : name_of_game(game);
}

std::string name_of_game(const std::string& game) {
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::absolute(game, ignored).lexically_normal();
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

}  // namespace redoubt
