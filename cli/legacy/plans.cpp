#include "cli/legacy/plans.hpp"

#include <algorithm>
#include <filesystem>

#include "cli/legacy/games.hpp"
#include "cli/play_options.hpp"
#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/legacy/language/script.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

Result<OtherRules> parse_rules(std::string_view name) {
    if (name == "current" || name == kRulesName) return OtherRules::accept;
    return usage_error(fmt::format("this build has only the rules '{}', also called 'current', not {}",
                                   kRulesName, quote(name)));
}

Diagnostic missing(std::string_view argument) {
    return usage_error(fmt::format("{} is missing; try the built-in game 'meadow'", argument));
}

/// Whether PLAY means a file rather than a game.
bool names_file(const std::string& play) {
    const std::filesystem::file_status status = [&] {
        std::error_code ignored;
        return std::filesystem::status(play, ignored);
    }();
    return exists(status) ? !is_directory(status)
                          : extension_of(play) == ".replay" || extension_of(play) == ".save";
}

/// A replay's commands name tiles, so they mean nothing on another map. Only --map says that this is meant.
Result<> check_same_map(const Arguments& arguments, const Header& recorded, const Game& game) {
    const std::optional<std::string> named = arguments.text(kGame);
    if (!named || arguments.has(kMap) || std::ranges::count(changed_parts(*recorded.game, game), "map") == 0)
        return {};
    return Diagnostic{"bad-override",
                      fmt::format("--game: {} has another map than the replay of {} was recorded on; to keep "
                                  "the recorded map, use --level and --config instead, or to swap it on "
                                  "purpose, add --map FILE",
                                  quote(*named), quote(recorded.name))};
}

Result<> apply_overrides(Invocation& call, RunSpec& spec) {
    if (!has_overrides(call.arguments())) return {};
    REDOUBT_TRY_ASSIGN(AcceptedGame changed, override_game(call, spec.header));
    if (spec.recording) REDOUBT_TRY(check_same_map(call.arguments(), spec.header, *changed.game));
    spec.header.ignored = std::move(changed.ignored);
    if (const std::optional<std::string> other = call.arguments().text(kGame))
        spec.header.name = name_of_game(*other);
    return change_game(spec, std::move(changed.game));
}

Result<> add_expectations(const Arguments& arguments, Header& header) {
    for (const std::string& text : arguments.all(kExpect)) {
        Result<Expectation> expectation = parse_expectation(*header.game, Words(text));
        if (!expectation) return Arguments::about(kExpect, expectation.error());
        const auto is_same = [&](const Expectation& other) {
            return to_string(*header.game, other) == to_string(*header.game, *expectation);
        };
        if (std::ranges::none_of(header.expectations, is_same))
            header.expectations.push_back(*std::move(expectation));
    }
    return {};
}

/// Leaves out the commands that a saved game has had, so that the script that led to it can also carry it on.
void drop_past(Script& script, Tick start) {
    const std::size_t dropped =
        std::erase_if(script.commands, [&](const TimedCommand& timed) { return timed.tick <= start; });
    if (dropped > 0)
        kPlayLog(
            log::Level::warning,
            "the saved game is past the commands of tick {}, so {} of the script's commands are skipped; "
            "new ones start at tick {}",
            start.raw, dropped, start.raw + 1);
}

Result<> add_script(Invocation& call, RunSpec& spec) {
    const std::optional<std::string> path = call.arguments().text(kScript);
    if (!path) return {};
    call.files().note_input(*path);
    REDOUBT_TRY_ASSIGN(const Source source, Source::read(*path, kMaxScriptBytes));
    auto [script, errors] = parse_script(*spec.header.game, source);
    if (!errors.empty()) return call.context().first_of(std::move(errors));
    if (spec.header.start) drop_past(script, spec.header.start_tick());
    spec.commands = std::move(script.commands);
    spec.header.expectations = std::move(script.expectations);
    return {};
}

/// Adds the script, the bot and the rest to a spec that has its game and its start.
Result<RunSpec> add_input(Invocation& call, RunSpec spec) {
    const Arguments& arguments = call.arguments();
    Header& header = spec.header;
    REDOUBT_TRY(check_rules(arguments));
    REDOUBT_TRY_ASSIGN(const auto seed, arguments.parsed(kSeed, parse_seed));
    // A saved game holds its generator, so there a seed is only the bot's.
    if (!header.start) header.seed = seed.value_or(header.seed);
    if (seed.value_or(header.seed) != header.seed && arguments.offers(kBot) && !arguments.has(kBot))
        return arguments.refuse({kSeed}, "without --bot, since a saved game keeps its own seed").error();
    REDOUBT_TRY_ASSIGN(const auto bot, arguments.parsed(kBot, parse_bot));
    if (bot) {
        header.bot = (*bot)->name;
        spec.bot = (*bot)->make(*header.game, seed.value_or(header.seed));
    }
    REDOUBT_TRY_ASSIGN(const auto stop, arguments.parsed(kTicks, parse_time));
    spec.stop = stop.value_or(kMaxTick);
    if (spec.stop < header.start_tick())
        return usage_error(
            fmt::format("--ticks: times are absolute, and the saved game is already at tick {}",
                        header.start_tick().raw));
    note_game(call, header);
    REDOUBT_TRY(add_script(call, spec));
    REDOUBT_TRY(add_expectations(arguments, header));
    return spec;
}

Result<RunSpec> plan_new_game(Invocation& call, const std::string& named) {
    const std::string game = call.arguments().text(kGame).value_or(named);
    REDOUBT_TRY_ASSIGN(const AcceptedGame opened, open_game(call, game));
    return add_input(call, {{.game = opened.game, .name = name_of_game(game), .ignored = opened.ignored}});
}

Result<RunSpec> plan_saved_game(Invocation& call, const Header& saved) {
    RunSpec spec{saved.resumed()};
    REDOUBT_TRY(apply_overrides(call, spec));
    const Settings& before = saved.game->settings;
    const Settings& after = spec.header.game->settings;
    if (before.home_hp != after.home_hp || before.start_coins != after.start_coins)
        kPlayLog(log::Level::warning,
                 "a saved game keeps its own home hp and coins; the command 'give' adds to them");
    return add_input(call, std::move(spec));
}

Result<RunSpec> plan_load(Invocation& call, const std::string& path, const std::optional<std::string>& game) {
    REDOUBT_TRY_ASSIGN(const Recording saved, open_recording(call, path));
    if (!saved.header.is_saved_game)
        return Diagnostic{"usage",
                          "--load takes a saved game, and this is a replay; make one with: redoubt state "
                          "FILE --at TIME --save F",
                          {path}};
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_saved_game(call, saved.header));
    if (!game || call.arguments().has(kGame)) return spec;
    REDOUBT_TRY_ASSIGN(const AcceptedGame named, open_game(call, *game));
    if (*named.game != *spec.header.game)
        kPlayLog(
            log::Level::warning,
            "the saved game goes on with its own game, which differs from {}; --game moves it to another",
            quote(*game));
    return spec;
}

Result<RunSpec> plan_file(Invocation& call, const std::string& path) {
    REDOUBT_TRY_ASSIGN(Recording recording, open_recording(call, path));
    if (recording.header.is_saved_game) return plan_saved_game(call, recording.header);
    if (recording.is_only_a_header())
        return Diagnostic{"bad-replay", "the file has only a header, and no play", {path}};
    for (const Option& option : {kScript, kBot, kSeed, kTicks}) {
        if (call.arguments().has(option))
            return usage_error(
                fmt::format("{} goes with a game, and a replay holds its own input; 'redoubt info --extract' "
                            "turns one into a game and a script",
                            option.name()));
    }
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_replay(call, std::move(recording)));
    note_game(call, spec.header);
    spec.truncation = Truncation::is_ignored;
    if (spec.is_truncated())
        REDOUBT_TRY(check_expectations_due(call.arguments(), *spec.header.game,
                                           spec.recording->complete_through(), "the recording is cut off"));
    if (spec.recording->is_crash_repro())
        kReplayLog(log::Level::warning,
                   "{} is truncated by a crash at tick {}, so 'end' and 'failure' are the tick before", path,
                   spec.recording->last_tick.raw);
    else if (spec.is_truncated())
        kReplayLog(log::Level::warning, "{} is truncated at tick {}, and plays on to {} with no input", path,
                   spec.recording->last_tick.raw, spec.stop.raw);
    return spec;
}

}  // namespace

Result<const BotKind*> parse_bot(std::string_view name) {
    std::vector<std::string_view> names;
    for (const BotKind& kind : bot_kinds()) {
        if (kind.name == to_lower(name)) return &kind;
        names.push_back(kind.name);
    }
    return usage_error(fmt::format("there is no bot {}{}", quote(name), suggest(name, names)));
}

Result<> check_rules(const Arguments& arguments) {
    REDOUBT_TRY(arguments.parsed(kRules, parse_rules));
    return {};
}

Result<> check_due(const Game& game, const Expectation& expectation, Tick last, std::string_view why) {
    if (expectation.when != Expectation::When::end && expectation.tick <= last) return {};
    return usage_error(fmt::format("{} is never judged, because {} at tick {}",
                                   quote(to_string(game, expectation)), why, last.raw));
}

Result<> check_expectations_due(const Arguments& arguments, const Game& game, Tick last,
                                std::string_view why) {
    for (const std::string& text : arguments.all(kExpect)) {
        REDOUBT_TRY_ASSIGN(const Expectation one, parse_expectation(game, Words(text)));
        REDOUBT_TRY(check_due(game, one, last, why));
    }
    return {};
}

Result<Recording> open_recording(Invocation& call, const std::string& path) {
    call.files().note_input(path);
    REDOUBT_TRY_ASSIGN(const auto other_rules, call.arguments().parsed(kRules, parse_rules));
    REDOUBT_TRY_ASSIGN(Recording recording, read_recording(path, other_rules.value_or(OtherRules::refuse)));
    kReplayLog(log::Level::info, "read {}: {} commands and {} checkpoints, up to tick {}", path,
               recording.commands.size(), recording.checkpoints.size(), recording.last_tick.raw);
    return recording;
}

Result<RunSpec> plan_replay(Invocation& call, Recording recording) {
    RunSpec spec = plan_to_verify(std::move(recording));
    spec.header.meta.erase(kTypicalNote);
    if (spec.header.rules != kRulesName) forget_hashes(spec);
    REDOUBT_TRY(apply_overrides(call, spec));
    REDOUBT_TRY(add_expectations(call.arguments(), spec.header));
    return spec;
}

Result<RunSpec> plan_play(Invocation& call, const Option& play) {
    if (!call.arguments().has(play) && !call.arguments().has(kLoad)) return missing(play.name());
    return plan_named_play(call, call.arguments().text(play));
}

Result<RunSpec> plan_named_play(Invocation& call, const std::optional<std::string>& named) {
    if (const std::optional<std::string> saved = call.arguments().text(kLoad)) {
        if (named && names_file(*named))
            return usage_error(fmt::format("--load goes with a game, and {} is a file", quote(*named)));
        return plan_load(call, *saved, named);
    }
    if (!named) return missing(kPlay.name());
    return names_file(*named) ? plan_file(call, *named) : plan_new_game(call, *named);
}

}  // namespace redoubt::cli
