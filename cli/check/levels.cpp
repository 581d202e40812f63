#include "cli/check/levels.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "core/io/json_lists.hpp"
#include "core/io/utf8.hpp"
#include "core/media/png.hpp"
#include "sim/interface/game_name.hpp"
#include "sim/village/content/codes.hpp"
#include "sim/village/content/numbers.hpp"
#include "sim/village/content/search.hpp"
#include "sim/village/skin/folders.hpp"
#include "sim/village/view/diagram.hpp"

namespace redoubt::cli {
namespace {

constexpr std::string_view kCheckSignature = "redoubt check";

/// The time that the countdowns and spawn lists take with a gap factor.
std::int64_t length_in_ticks(const std::vector<Wave>& waves, Millionths gap_factor) {
    const Game timing{.settings = {.spawn_gap_factor = gap_factor}};
    std::int64_t ticks = 0;
    for (const Wave& wave : waves) {
        ticks += wave.countdown.raw;
        for (std::size_t i = 0; i < wave.entries.size(); ++i) ticks += timing.wait_before(wave, i).raw;
    }
    return ticks;
}

LevelFacts facts_of(const LevelTarget& level, const LoadedGame& loaded) {
    const Game& game = loaded.as_read();
    LevelFacts facts{.path = level.path,
                     .name = name_of_game(level.game),
                     .is_playable = loaded.game.has_value(),
                     .size = {game.map.width, game.map.height},
                     .waves = game.waves.size(),
                     .gap_factor = game.settings.spawn_gap_factor,
                     .files = loaded.files,
                     .ignored_keys = loaded.ignored.all(),
                     .needs_allow = codes_to_allow(loaded.unread, {})};
    if (level.path != level.game) facts.name += '-' + std::filesystem::path(level.path).stem().string();
    for (const Wave& wave : game.waves) facts.spawns += wave.entries.size();
    facts.length_ticks = length_in_ticks(game.waves, facts.gap_factor);
    facts.unscaled_length_ticks = length_in_ticks(game.waves, kOneWhole);
    return facts;
}

Result<std::string> draw(std::string_view title, const LoadedGame& loaded, const Findings& findings) {
    std::vector<DiagramMark> marks;
    const auto add = [&](std::span<const std::string_view> codes, Severity severity) {
        for (const std::string_view code : codes) {
            const auto found = loaded.marks.find(code);
            if (found != loaded.marks.end() && !findings.allowed().contains(code))
                marks.push_back({code, severity, found->second});
        }
    };
    add(kErrorCodes, Severity::error);
    add(kWarningCodes, Severity::warning);
    // The font has only ASCII, and a row of empty boxes is worse than no title.
    if (utf8::find_non_ascii(title) != std::string_view::npos) title = "map";
    const std::array signature{PngText{"Software", std::string(kCheckSignature)}};
    return encode_png(draw_diagram(title, loaded.as_read().map, loaded.as_read().routes, marks), signature);
}

}  // namespace

Result<LevelFacts> check_level(Invocation& call, const LevelTarget& level, SkinChecker& skins,
                               Findings& findings) {
    const LoadedGame loaded = load_game(level.game, level.overrides);
    for (const std::string& file : loaded.files) call.files().note_input(file);
    const auto bad_setting = std::ranges::find(loaded.diagnostics, "bad-setting", &Diagnostic::code);
    if (bad_setting != loaded.diagnostics.end()) return *bad_setting;
    std::vector<Diagnostic> problems = loaded.diagnostics;
    problems.insert(problems.end(), loaded.advice.begin(), loaded.advice.end());
    LevelFacts facts = facts_of(level, loaded);
    if (facts.is_playable && facts.length_ticks > kMaxTick.raw)
        problems.push_back(
            {"too-long",
             "its countdowns and spawn lists alone pass the limit of 24 hours, so it can never be won",
             {level.path},
             Severity::warning});
    findings.add(std::move(problems));
    if (loaded.game) findings.add(skins.check(find_resource_folders(level.game), &*loaded.game));
    if (!call.outputs(".png").empty()) {
        REDOUBT_TRY_ASSIGN(facts.png, draw(facts.name, loaded, findings));
    }
    return facts;
}

Result<std::vector<std::string>> write_diagrams(Invocation& call, std::span<const LevelFacts> levels) {
    std::vector<std::string> written;
    for (const std::string& output : call.outputs(".png")) {
        std::map<std::string, int> uses;
        for (const LevelFacts& level : levels) {
            const int use = ++uses[level.name];
            std::filesystem::path path = output;
            if (levels.size() > 1)
                path.replace_filename(fmt::format("{}-{}{}{}", path.stem().string(), level.name,
                                                  use > 1 ? fmt::format("~{}", use) : "",
                                                  path.extension().string()));
            if (levels.size() > 1) REDOUBT_TRY(check_signed(path, kCheckSignature));
            REDOUBT_TRY(call.files().write(written.emplace_back(path), level.png));
        }
    }
    return written;
}

void write_level(json::Writer& out, const LevelFacts& level) {
    out.member("path", level.path);
    write_values(out.key("files"), level.files);
    out.member("playable", level.is_playable);
    out.member("width", level.size.width);
    out.member("height", level.size.height);
    out.member("waves", level.waves);
    out.member("spawns", level.spawns);
    write_unless_empty(out, "ignored_keys", level.ignored_keys);
    write_unless_empty(out, "needs_allow", level.needs_allow);
    if (!level.is_playable) return;
    out.member("spawn_gap_factor", to_number(level.gap_factor.raw, kScale<Millionths>));
    out.member("length_ticks", level.length_ticks);
    out.member("length_ticks_at_factor_1", level.unscaled_length_ticks);
}

}  // namespace redoubt::cli
