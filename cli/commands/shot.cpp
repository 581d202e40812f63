#include <algorithm>
#include <array>

#include "cli/legacy/easel.hpp"
#include "cli/legacy/moments.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/play_result.hpp"
#include "cli/legacy/skins.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "cli/play_options.hpp"
#include "core/gfx/contact_sheet.hpp"
#include "core/io/shell.hpp"
#include "core/media/png.hpp"
#include "report/shot_text.hpp"
#include "sim/interface/time.hpp"
#include "sim/interface/wording.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/skin/load.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kTimes{
    "--at", "TIME,...",
    "150 (ticks), 2.5s, 1:23, end (the default) or failure-5s; several give FILE-TICK.png",
    Option::Count::any};
constexpr Option kEvery{"--every", "TIME", "Take one this often, from --from to --to, as FILE-TICK.png"};
constexpr Option kSheet{"--sheet", "", "Lay them all out as one contact sheet; --size is then that of each"};
constexpr Option kColumns{"--columns", "N", "How many the contact sheet has in a row"};

constexpr int kMaxShots = 10'000;
constexpr int kMaxOnSheet = 400;

struct Shot {
    std::string file;
    Tick tick;
    Hash hash;
    Size size;
    std::string failure;
};

Result<std::vector<Tick>> regular_ticks(const Arguments& arguments, const RunSpec& spec, Tick every) {
    if (every == Tick{}) return usage_error("--every: it must be at least one tick");
    if (arguments.has(kTo) && arguments.has(kTimes))
        return usage_error("--every stops at --to or at --at; give only one");
    REDOUBT_TRY_ASSIGN(const TickRange range, find_range(arguments, arguments.has(kTo) ? kTo : kTimes, spec));
    if ((range.to - range.from) / every >= kMaxShots)
        return usage_error(fmt::format("--every: that makes more pictures than the limit of {}", kMaxShots));
    std::vector<Tick> ticks;
    for (Tick tick = range.from; tick <= range.to; tick += every) ticks.push_back(tick);
    return ticks;
}

/// The ticks to draw, in order. If there are several, the play is known to reach them all.
Result<std::vector<Tick>> ticks_to_draw(const Arguments& arguments, const RunSpec& spec) {
    REDOUBT_TRY_ASSIGN(const std::optional<Tick> every, arguments.parsed(kEvery, parse_time));
    if (!every && (arguments.has(kFrom) || arguments.has(kTo)))
        return usage_error("--from and --to go with --every; for one picture, use --at");
    REDOUBT_TRY_ASSIGN(std::vector<Tick> ticks, every ? regular_ticks(arguments, spec, *every)
                                                      : find_moments(arguments, kTimes, spec));
    if (ticks.size() == 1) return ticks;
    WatchedPlayback rehearsal(spec, WatchedPlayback::Pass::scouting);
    REDOUBT_TRY(
        rehearse(rehearsal, arguments.has(kTo) ? kTo : kTimes, {spec.header.start_tick(), ticks.back()}));
    return ticks;
}

bool draws_only_tick_zero(const Arguments& arguments) {
    const auto is_zero = [](const std::string& text) {
        const Result<Tick> time = parse_time(text);
        return time && *time == Tick{};
    };
    const std::span<const std::string> times = arguments.all(arguments.has(kTimes) ? kTimes : kTicks);
    return !times.empty() && std::ranges::all_of(times, is_zero);
}

/// Unless a size is given, the pictures shrink until the sheet is a handy size.
Result<SheetLayout> lay_out(const Arguments& arguments, Size picture, int count) {
    constexpr int kHandySide = 2600;
    constexpr int kLeastWidth = 320;
    if (count > kMaxOnSheet)
        return usage_error(
            fmt::format("--sheet: {} pictures are more than the limit of {}", count, kMaxOnSheet));
    REDOUBT_TRY_ASSIGN(const std::optional<int> columns,
                       arguments.parsed(kColumns, parse_whole<1, kMaxOnSheet>));
    SheetLayout layout{picture, count,
                       std::min(count, columns.value_or(SheetLayout::natural_columns(count)))};
    if (!arguments.has(kSize)) {
        const Size least{kLeastWidth, picture.height * kLeastWidth / picture.width};
        const Size legible = SheetLayout{least, count, layout.columns}.size();
        layout = layout.shrunk_to(
            std::min(std::max({kHandySide, legible.width, legible.height}), kMaxPictureSide));
    }
    const Size size = layout.size();
    if (std::max(size.width, size.height) <= kMaxPictureSide) return layout;
    return usage_error(fmt::format(
        "--sheet: it would be {} x {}, and the limit is {} a side; change --size or --columns, or take fewer",
        size.width, size.height, kMaxPictureSide));
}

/// What a PNG says of itself: its ticks, their hashes, the command that draws it again, and any failure.
std::vector<PngText> notes_on(const Arguments& arguments, std::span<const Shot> shots) {
    std::string ticks;
    std::string hashes;
    for (const Shot& shot : shots) {
        ticks.append(ticks.empty() ? "" : ",").append(std::to_string(shot.tick.raw));
        hashes.append(hashes.empty() ? "" : ",").append(to_hex(shot.hash));
    }
    std::vector<std::string> words{"redoubt", "shot"};
    arguments.spell(std::array{kPlay}, words);
    words.insert(words.end(), {"--at", ticks});
    arguments.spell(std::array{kSheet, kColumns}, words);
    for (const OptionGroup& group : {view_options(), game_options(), override_options()})
        arguments.spell(group.options, words);
    std::vector<PngText> notes{{"tick", ticks}, {"hash", hashes}, {"command", shell_line(words)}};
    if (!shots.back().failure.empty()) notes.push_back({"failure", shots.back().failure});
    return notes;
}

std::string numbered(const std::string& path, Tick tick) {
    const std::size_t stem = path.size() - extension_of(path).size();
    return fmt::format("{}-{:07}{}", path.substr(0, stem), tick.raw, path.substr(stem));
}

/// Writes a picture of `shown` to each output, and adds what it wrote to `written`.
Result<> save(Invocation& call, const Image& image, std::span<const Shot> shown, bool is_numbered,
              std::vector<Shot>& written) {
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(image, notes_on(call.arguments(), shown)));
    for (const std::string& path : call.outputs(".png")) {
        const std::string file = is_numbered ? numbered(path, shown.front().tick) : path;
        if (is_numbered) REDOUBT_TRY(check_signed(file, "redoubt shot "));
        REDOUBT_TRY(call.files().write(file, png));
        for (const Shot& shot : shown)
            written.push_back({file, shot.tick, shot.hash, shot.size, shot.failure});
    }
    return {};
}

Result<ExitCode> answer_shots(Invocation& call, std::span<const Shot> shots,
                              const std::optional<SheetLayout>& sheet, const SkinFiles& skin) {
    return call.answer(ExitCode::ok, [&](json::Writer& out) {
        const auto write_size = [&](Size size) {
            out.member("width", size.width);
            out.member("height", size.height);
        };
        out.key("shots").array([&] {
            for (const Shot& shot : shots) {
                out.object([&] {
                    out.member("file", shot.file);
                    out.member("tick", shot.tick.raw);
                    out.member("hash", to_hex(shot.hash));
                    write_size(shot.size);
                });
            }
        });
        write_diagnostics(out.key("warnings"), skin.warnings());
        if (!sheet) return;
        out.key("sheet").object([&] {
            write_size(sheet->size());
            out.member("pictures", sheet->count);
            out.member("columns", sheet->columns);
        });
    });
}

Result<ExitCode> shot(Invocation& call) {
    const Arguments& arguments = call.arguments();
    if (call.outputs(".png").empty()) return usage_error("the picture needs a name: -o FILE.png");
    if (arguments.has(kColumns) && !arguments.has(kSheet)) return usage_error("--columns goes with --sheet");
    call.game_notes().is_map_only = draws_only_tick_zero(arguments);
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_play(call, kPlay));
    REDOUBT_TRY_ASSIGN(Framing framing, parse_framing(arguments, spec));
    REDOUBT_TRY_ASSIGN(const std::vector<Tick> ticks, ticks_to_draw(arguments, spec));
    std::optional<SheetLayout> layout;
    std::optional<ContactSheet> sheet;
    if (arguments.has(kSheet)) {
        REDOUBT_TRY_ASSIGN(layout, lay_out(arguments, framing.view.size, static_cast<int>(ticks.size())));
        framing.view.size = layout->picture;
        sheet.emplace(*layout);
    }
    REDOUBT_TRY_ASSIGN(SkinFiles skin, open_skin(call, call.arguments().text(kPlay)));
    Easel easel(*spec.header.game, load_skin(*spec.header.game, skin), framing);
    mention_warnings(skin);

    WatchedPlayback playback(spec);
    const bool is_series = arguments.has(kEvery) || count_moments(arguments, kTimes) > 1;
    std::vector<Shot> drawn;
    std::vector<Shot> written;
    for (const Tick tick : ticks) {
        playback.advance_to_see(tick);
        REDOUBT_TRY(check_reached(kTimes, playback, tick));
        REDOUBT_TRY_ASSIGN(const Image* picture, easel.draw(playback));
        kViewLog(log::Level::info, "drew tick {} at {} x {}", tick.raw, picture->width(), picture->height());
        drawn.push_back({"", tick, hash_of(playback.play().world()).whole(), picture->size(),
                         describe_failure(playback)});
        if (sheet)
            sheet->add(*picture, describe_tick(tick));
        else
            REDOUBT_TRY(save(call, *picture, std::span(drawn).last(1), is_series, written));
    }
    if (sheet) REDOUBT_TRY(save(call, sheet->image(), drawn, false, written));
    warn_of_failure(playback);
    return answer_shots(call, written, layout, skin);
}

}  // namespace

Subcommand shot_command() {
    return {"shot",
            "Draw ticks of a play as PNGs, or as one contact sheet",
            "redoubt shot win.replay --at 1:10 --overlay ranges,ids -o win.png",
            {{"Options", {kPlay, kTimes, kEvery, kFrom, kTo, kSheet, kColumns}},
             view_options(),
             game_options(),
             override_options()},
            shot,
            report::untyped<report::describe_shots>,
            {".png"}};
}

}  // namespace redoubt::cli
