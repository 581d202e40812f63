#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/replay/format/field_log.hpp"
#include "sim/replay/format/replay.hpp"
#include "sim/replay/language/script.hpp"
#include "sim/tools/play/games.hpp"
#include "sim/village/check/check.hpp"
#include "sim/village/content/problems.hpp"
#include "sim/village/rules/apply.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"

namespace redoubt {
namespace {

/// A game that has nothing but the kinds that a script names.
Game game_with_kinds_of(const Source& script) {
    constexpr std::size_t kMaxNames = 1024;
    std::set<std::string> names;
    for (std::size_t i = 0; i < script.line_count() && names.size() < kMaxNames; ++i) {
        std::string line = to_lower(without_comment(script.line(i)).substr(0, kMaxScriptLineBytes));
        std::ranges::replace_if(
            line, [](char c) { return std::string_view("[]=!<>\"").find(c) != std::string_view::npos; }, ' ');
        const std::vector<std::string_view> words = split_words(line);
        for (std::size_t at = 1; at < words.size(); ++at) {
            const std::string_view before = words[at - 1];
            if (before == "place" || before == "upgrade" || before == "upgrades" || before == "spawn" ||
                before.ends_with(".kind") || (at >= 3 && words[at - 3] == "become"))
                names.emplace(words[at]);
        }
    }
    Game game;
    for (const std::string& name : names) {
        game.towers.push_back({.name = name});
        game.enemies.push_back({.name = name});
    }
    return game;
}

/// Whether a reason that a new game gives holds whatever happens in a play.
bool is_lasting(Refusal refusal) {
    using enum Refusal;
    constexpr std::array kLasting{off_the_map,         not_buildable,     bad_amount,       no_such_wave,
                                  no_such_spawn_point, bad_count,         too_many_enemies, no_hero,
                                  upgrades_by_kind,    upgrades_by_tower, no_selling};
    return std::ranges::count(kLasting, refusal) > 0;
}

void find_never_accepted(const GameDefinition& game, const Source& script, Problems& problems) {
    const World world(game_of(game), 0);
    for (std::size_t i = 0; i < script.line_count(); ++i) {
        Words words(without_comment(script.line(i)));
        const Result<ScheduledCommand> scheduled = parse_scheduled_command(game, words);
        const Refusal refusal = scheduled ? check(world, to_command(scheduled->command)) : Refusal::none;
        if (!is_lasting(refusal)) continue;
        words.next();
        problems.add({"never-accepted", fmt::format("this command is always refused: {}", describe(refusal)),
                      script.position(words.next()), Severity::warning});
    }
}

}  // namespace

std::vector<Diagnostic> check_script(const std::string& path, const GameDefinition* game) {
    const Result<Source> source = Source::read(path, kMaxScriptBytes);
    if (!source) return {source.error()};
    if (!game) return parse_script(*define_game(game_with_kinds_of(*source)), *source).errors;

    std::vector<Diagnostic> found = parse_script(*game, *source).errors;
    Problems problems;
    find_never_accepted(*game, *source, problems);
    std::move(problems).move_to(found);
    return found;
}

bool lacks_game(const std::string& path, const Ruleset& rules) {
    bool is_asked = false;
    std::ignore = read_replay(path, rules, OtherRules::accept, [&](ReplayHeader& /*header*/) {
        is_asked = true;
        return Result<>();
    });
    return is_asked;
}

std::vector<Diagnostic> check_replay(const std::string& path, const CheckOptions& options,
                                     ToolContext& context) {
    const auto supply = [&](ReplayHeader& header) {
        return options.game ? supply_game(header, {options.game, options.overrides, options.allowed}, context)
                            : supply_unknown_game(header);
    };
    const Result<Replay> replay = read_replay(path, context.rules, OtherRules::refuse, supply);
    if (!replay) return {replay.error()};
    const Position& last_line = replay->last_line;
    const std::optional<Ending>& ending = replay->ending;
    if (ending && ending->checkpoints && ending->checkpoints != std::ssize(replay->checkpoints))
        return {{"bad-replay",
                 fmt::format("the end line counts {} checkpoints, and the file has {}", *ending->checkpoints,
                             replay->checkpoints.size()),
                 last_line}};
    if (ending && !replay->has_anything_to_compare() && replay->header.expectations.empty())
        return {{"truncated-replay",
                 "the recording has nothing to compare; 'redoubt replay --update' gives it hashes", last_line,
                 Severity::warning}};
    if (ending || replay->header.is_saved_game) return {};
    if (replay->is_only_a_header())
        return {{"bad-replay", "the file has only a header, and no play", last_line}};
    return {{"truncated-replay",
             fmt::format(
                 "the recording stops at tick {} with no end line; 'redoubt replay --update' completes it",
                 replay->last_tick.raw),
             last_line, Severity::warning}};
}

}  // namespace redoubt
