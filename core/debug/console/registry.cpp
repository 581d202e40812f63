#include "core/debug/console/registry.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::console {
namespace {

using Views = std::vector<std::string_view>;

/// Whether the words of a line start with those of a name, or are its first, in any case.
bool agree(std::span<const std::string_view> words, const Views& name) {
    const std::size_t shared = std::min(words.size(), name.size());
    return std::ranges::equal(words.first(shared), std::span(name).first(shared), {}, to_lower);
}

std::string_view arguments_of(const Command& command, std::string_view line) {
    for (std::size_t words = split_words(command.name).size(); words > 0; --words) {
        line = trim(line);
        line.remove_prefix(find_space(line));
    }
    return trim(line);
}

}  // namespace

Completer one_of(Strings words) {
    return [options = std::move(words)](Arguments before, std::string_view /*start*/) {
        return before.empty() ? options : Strings{};
    };
}

Completer file_names() {
    return [](Arguments /*before*/, std::string_view start) {
        const std::string folder(start.substr(0, start.rfind('/') + 1));
        const bool wants_hidden = start.substr(folder.size()).starts_with('.');
        Strings names;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end;
             !error && entry != end; entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            if ((name.starts_with('.') && !wants_hidden) || name != printable(name)) continue;
            std::error_code ignored;
            names.push_back(folder + name + (entry->is_directory(ignored) ? "/" : ""));
        }
        return names;
    };
}

Registry::Registry(Style style) : style_(style) { add_built_ins(*this); }

void Registry::add(Command command) {
    REDOUBT_ASSERT(!command.name.empty() && command.name == to_lower(command.name));
    REDOUBT_ASSERT(std::ranges::find(commands_, command.name, &Command::name) == commands_.end());
    commands_.push_back(std::move(command));
}

Setting& Registry::add(std::string path, std::string summary, Control control) {
    REDOUBT_ASSERT(!path.empty() && path == to_lower(path));
    REDOUBT_ASSERT(std::ranges::find(settings_, path, &Setting::path) == settings_.end());
    return settings_.emplace_back(Setting{std::move(path), std::move(summary), std::move(control)});
}

Views Registry::next_words(Arguments before) const {
    Views words;
    for (const Command& command : commands_) {
        const Views name = split_words(command.name);
        if (name.size() <= before.size() || !agree(before, name)) continue;
        if (std::ranges::count(words, name[before.size()]) == 0) words.push_back(name[before.size()]);
    }
    return words;
}

const Command* Registry::command_of(std::string_view line) const {
    const Views words = split_words(line);
    const Command* longest = nullptr;
    for (const Command& command : commands_) {
        const Views name = split_words(command.name);
        if (name.size() > words.size() || !agree(words, name)) continue;
        if (longest == nullptr || command.name.size() > longest->name.size()) longest = &command;
    }
    return longest;
}

Diagnostic Registry::unknown_command(std::string_view line) const {
    const Views words = split_words(line);
    REDOUBT_ASSERT(!words.empty());
    const std::string first = to_lower(words[0]);
    const auto error = [](std::string message) { return Diagnostic{"unknown-command", std::move(message)}; };
    if (const Views seconds = next_words(std::span(words).first(1)); !seconds.empty()) {
        if (words.size() == 1) return error(quote(first) + " needs another word" + suggest("", seconds));
        return error(
            fmt::format("{} cannot follow {}{}", quote(words[1]), quote(first), suggest(words[1], seconds)));
    }
    if (const Result<const Setting*> found = setting(first))
        return error(fmt::format("{0} is a setting, not a command; try '{1} {0}'", first,
                                 (*found)->is_action() ? "do" : "set"));
    const auto match = nearest(first, next_words({}));
    return error("unknown command " + quote(words[0]) +
                 (match ? "; did you mean " + quote(*match) + '?' : "; 'help' lists them"));
}

Result<const Setting*> Registry::setting(std::string_view path) const {
    const std::string wanted = to_lower(path);
    const auto found = std::ranges::find(settings_, wanted, &Setting::path);
    if (found != settings_.end()) return &*found;

    Views all;
    Views related;
    for (const Setting& setting : settings_) {
        all.emplace_back(setting.path);
        if (setting.path.starts_with(wanted + '.') || setting.path.ends_with('.' + wanted))
            related.emplace_back(setting.path);
    }
    std::string hint = "; 'get' lists them";
    if (!related.empty() || nearest(wanted, all)) hint = suggest(wanted, related.empty() ? all : related);
    return Diagnostic{"unknown-setting", "unknown setting " + quote(path) + hint};
}

Result<Reply> Registry::execute(std::string_view line) const {
    line = trim(line);
    if (line.empty() || line.starts_with('#')) return Reply{};
    if (line.size() > kMaxLineBytes)
        return Diagnostic{"usage", fmt::format("the line is longer than {} bytes", kMaxLineBytes)};
    const Command* command = command_of(line);
    if (command == nullptr) return unknown_command(line);
    const std::string_view arguments = arguments_of(*command, line);
    if (command->usage.empty() && !arguments.empty())
        return Diagnostic{
            "usage", fmt::format("'{}' takes no arguments, but got {}", command->name, quote(arguments))};
    return command->run(arguments);
}

Completion Registry::complete(std::string_view line) const {
    const std::size_t offset = line.find_last_of(" \t") + 1;
    const std::string_view start = line.substr(offset);
    const std::string_view head = line.substr(0, offset);

    Strings words;
    if (const Command* command = command_of(head); command != nullptr && command->complete)
        words = command->complete(split_words(arguments_of(*command, head)), start);
    for (const std::string_view word : next_words(split_words(head))) words.emplace_back(word);

    std::erase_if(words, [&](const std::string& word) { return !word.starts_with(start); });
    std::ranges::sort(words);
    words.erase(std::ranges::unique(words).begin(), words.end());
    return {offset, std::move(words)};
}

}  // namespace redoubt::console
