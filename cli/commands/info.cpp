#include <filesystem>

#include "cli/legacy/plans.hpp"
#include "cli/subcommand.hpp"
#include "core/io/file.hpp"
#include "core/io/json_lists.hpp"
#include "core/io/text.hpp"
#include "report/info_text.hpp"
#include "sim/legacy/language/script.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/content/write.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFiles{"FILE", "", "Replays or saved games", Option::Count::at_least_one};
constexpr Option kExtract{"--extract", "DIR", "Write one recording's game and script out as files"};

void write_game_facts(json::Writer& out, const Header& header) {
    const Game& game = *header.game;
    std::size_t spawns = 0;
    for (const Wave& wave : game.waves) spawns += wave.entries.size();
    out.member("game", header.name);
    out.member("width", game.map.width);
    out.member("height", game.map.height);
    out.member("waves", game.waves.size());
    out.member("spawns", spawns);
    write_unless_empty(out, "ignored_keys", header.ignored.all());
}

void write_description(json::Writer& out, const Recording& recording) {
    const Header& header = recording.header;
    out.member("saved_game", header.is_saved_game);
    out.member("rules", header.rules);
    out.member("build", header.build);
    write_game_facts(out, header);
    out.member("seed", std::to_string(header.seed));
    header.bot.empty() ? out.key("bot").null() : out.member("bot", header.bot);
    out.member("start_tick", header.start_tick().raw);
    out.member("tick", recording.last_tick.raw);
    out.member("truncated", !recording.ending && !header.is_saved_game);
    if (recording.ending) {
        out.member("outcome", recording.ending->outcome);
        out.member("home_hp", recording.ending->home_hp);
        out.member("hash", recording.ending->hash);
    }
    out.member("commands", recording.commands.size());
    out.member("checkpoints", recording.checkpoints.size());
    out.member("snapshots", recording.snapshots.size());
    out.key("expect").array([&] {
        for (const Expectation& expectation : header.expectations)
            out.value(to_string(*header.game, expectation));
    });
    out.key("meta").object([&] {
        for (const auto& [key, value] : header.meta) out.member(key, value);
    });
}

std::string script_of(const Recording& recording) {
    const Header& header = recording.header;
    std::string command = fmt::format("redoubt run . --script play.script --seed {}", header.seed);
    if (header.start) command += " --load start.save";
    const bool was_stopped = !recording.ending || recording.ending->outcome == to_string(Outcome::running);
    if (was_stopped && !header.is_saved_game) command += fmt::format(" --ticks {}", recording.last_tick.raw);

    Script script{recording.commands, header.expectations};
    if (recording.ending)
        script.commands.insert(script.commands.end(), recording.ending->unplayed.begin(),
                               recording.ending->unplayed.end());
    std::string ignored;
    for (const std::string& key : header.ignored.all())
        ignored +=
            fmt::format("# The recorded game ignored the key {}, so these files lack it.\n", quote(key));
    return fmt::format("# To play it again, in this folder: {}\n{}{}", command, ignored,
                       to_string(*header.game, script));
}

/// Returns the paths that it wrote.
Result<std::vector<std::string>> extract(Invocation& call, const Recording& recording,
                                         const std::filesystem::path& folder) {
    GameTexts game = write_game(*recording.header.game);
    std::vector<std::pair<std::string, std::string>> files{{folder / "map.csv", std::move(game.map)},
                                                           {folder / "level.json", std::move(game.level)},
                                                           {folder / "config.json", std::move(game.config)},
                                                           {folder / "play.script", script_of(recording)}};
    if (const Header& header = recording.header; header.start)
        files.emplace_back(folder / "start.save", header_line(header.saved_at(*header.start)));
    // The user named the folder, not these files, so none that holds anything else is replaced.
    for (const auto& [path, text] : files) {
        const Result<std::string> old = read_file(path, text.size());
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored) && (!old || *old != text))
            return Diagnostic{"output-exists", "this file is in the way; extract into a new folder", {path}};
    }
    std::vector<std::string> paths;
    for (const auto& [path, text] : files) REDOUBT_TRY(call.files().write(paths.emplace_back(path), text));
    return paths;
}

Result<ExitCode> info(Invocation& call) {
    const std::span<const std::string> paths = call.arguments().all(kFiles);
    const std::optional<std::string> folder = call.arguments().text(kExtract);
    if (folder && paths.size() > 1) return usage_error("--extract takes one recording at a time");

    std::vector<Result<Recording>> recordings;
    std::optional<Diagnostic> first_error;
    for (const std::string& path : paths) {
        call.files().note_input(path);
        const Result<Recording>& read = recordings.emplace_back(read_recording(path, OtherRules::accept));
        if (read) continue;
        if (paths.size() == 1) return read.error();
        kReplayLog.report(read.error());
        if (!first_error) first_error = read.error();
    }
    std::vector<std::string> extracted;
    if (folder) {
        REDOUBT_TRY_ASSIGN(extracted, extract(call, *recordings.front(), *folder));
    }

    return call.answer(first_error ? ExitCode::cannot_run : ExitCode::ok, [&](json::Writer& out) {
        if (first_error) out.key("error").object([&] { write_diagnostic(out, *first_error); });
        out.key("files").array([&] {
            for (std::size_t i = 0; i < paths.size(); ++i) {
                out.object([&] {
                    out.member("file", paths[i]);
                    if (recordings[i])
                        write_description(out, *recordings[i]);
                    else
                        out.key("error").object([&] { write_diagnostic(out, recordings[i].error()); });
                });
            }
        });
        if (folder) write_values(out.key("extracted"), extracted);
    });
}

}  // namespace

Subcommand info_command() {
    return {"info",
            "Describe recordings without playing them",
            "redoubt info win.replay --extract win/",
            {{"Options", {kFiles, kExtract}}},
            info,
            report::untyped<report::describe_info>};
}

}  // namespace redoubt::cli
