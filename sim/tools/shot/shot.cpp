#include "sim/tools/shot/shot.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/gfx/contact_sheet.hpp"
#include "core/io/file.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/media/png.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/picture/picture.hpp"
#include "sim/tools/play/moments.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt {
namespace {

Result<std::vector<Tick>> regular_ticks(const ShotOptions& options, const RunSpec& spec, Tick every) {
    constexpr int kMaxShots = 10'000;
    if (every == Tick{}) return usage_error("--every must be at least one tick");
    if (options.to && !options.at.empty())
        return usage_error("--every stops at --to or at --at; give only one");
    if (options.at.size() > 1) return Diagnostic{"bad-time", "--at: expected one time, not a list"};
    REDOUBT_TRY_ASSIGN(const TickRange range,
                       find_range(spec, options.from, options.at.empty() ? options.to : options.at.front(),
                                  options.to ? "--to" : "--at"));
    if ((range.to - range.from) / every >= kMaxShots)
        return usage_error("--every: that makes more pictures than the limit of {}", kMaxShots);
    std::vector<Tick> ticks;
    for (Tick tick = range.from; tick <= range.to; tick += every) ticks.push_back(tick);
    return ticks;
}

/// The ticks to draw, in order. If there are several, the play is known to reach them all.
Result<std::vector<Tick>> ticks_to_draw(const ShotOptions& options, const RunSpec& spec) {
    if (!options.every && (options.from || options.to))
        return usage_error("--from and --to need --every; for one picture, use --at");
    REDOUBT_TRY_ASSIGN(std::vector<Tick> ticks, options.every ? regular_ticks(options, spec, *options.every)
                                                              : find_moments(spec, options.at, "--at"));
    if (ticks.size() == 1) return ticks;
    Playthrough rehearsal(spec);
    REDOUBT_TRY(
        check_range(rehearsal, {spec.header.start_tick(), ticks.back()}, options.to ? "--to" : "--at"));
    return ticks;
}

bool draws_only_tick_zero(const ShotOptions& options) {
    const auto is_zero = [](const Moment& moment) {
        return moment.anchor == Moment::Anchor::tick_zero && moment.offset == Tick{};
    };
    return options.at.empty() ? options.play.stop == Tick{} : std::ranges::all_of(options.at, is_zero);
}

/// Unless a size is given, the pictures shrink until the sheet is a handy size.
Result<ContactSheetLayout> lay_out_sheet(const ShotOptions& options, Size picture, int count) {
    constexpr int kHandySide = 2600;
    constexpr int kLeastWidth = 320;
    if (count > kMaxOnSheet)
        return usage_error("--sheet: {} pictures are more than the limit of {}", count, kMaxOnSheet);
    ContactSheetLayout layout{
        picture, count,
        std::min(count, options.columns.value_or(ContactSheetLayout::natural_columns(count)))};
    if (!options.picture.size) {
        const Size least{kLeastWidth, picture.height * kLeastWidth / picture.width};
        const Size legible = ContactSheetLayout{least, count, layout.columns}.size();
        layout = layout.shrunk_to(
            std::min(std::max({kHandySide, legible.width, legible.height}), kMaxPictureSide));
    }
    const Size size = layout.size();
    if (std::max(size.width, size.height) <= kMaxPictureSide) return layout;
    return usage_error(
        "--sheet: it would be {} x {} pixels, over the limit of {} a side; change --size or "
        "--columns, or take fewer pictures",
        size.width, size.height, kMaxPictureSide);
}

/// What a PNG says of itself: its ticks, their hashes, the command that draws it again, and any failure.
std::vector<PngText> notes_on(std::span<const Screenshot> shown, const std::string& failure,
                              const ShotOptions& options) {
    const std::string ticks =
        join(shown, ",", [](const Screenshot& shot) { return std::to_string(shot.tick.raw); });
    const std::string hashes = join(shown, ",", &Screenshot::hash);
    std::vector<std::string> words = options.command_start;
    words.insert(words.end(), {"--at", ticks});
    words.insert(words.end(), options.command_rest.begin(), options.command_rest.end());
    std::vector<PngText> notes{{"tick", ticks}, {"hash", hashes}, {"command", shell_line(words)}};
    if (!failure.empty()) notes.push_back({"failure", failure});
    return notes;
}

std::string numbered(const std::string& path, Tick tick) {
    const std::size_t stem = path.size() - extension_of(path).size();
    return fmt::format("{}-{:07}{}", path.substr(0, stem), tick.raw, path.substr(stem));
}

/// Writes a picture of `shown`, whose last tick the play is at, to each output. Adds those to the result.
Result<> save_picture(const Image& image, std::span<const Screenshot> shown, const Playthrough& play,
                      const ShotOptions& options, ToolContext& context, ShotResult& result) {
    const bool is_series = !options.sheet && (options.every || options.at.size() > 1);
    REDOUBT_TRY_ASSIGN(const std::string png,
                       encode_png(image, notes_on(shown, failure_line(play), options)));
    for (const std::string& path : options.outputs) {
        const std::string file = is_series ? numbered(path, shown.front().tick) : path;
        if (is_series) REDOUBT_TRY(check_signed(file, "redoubt shot "));
        REDOUBT_TRY(context.files.write(file, png));
        for (const Screenshot& shot : shown) result.shots.emplace_back(shot).file = file;
    }
    return {};
}

}  // namespace

Result<ShotResult> take_shots(const ShotOptions& options, ToolContext& context) {
    PlayOptions input = options.play;
    input.game.is_map_only = draws_only_tick_zero(options);
    REDOUBT_TRY_ASSIGN(const RunSpec spec, open_play(input, context));
    REDOUBT_TRY_ASSIGN(Framing framing, frame_play(spec, options.picture, context.rules));
    REDOUBT_TRY_ASSIGN(const std::vector<Tick> ticks, ticks_to_draw(options, spec));

    ShotResult result;
    std::optional<ContactSheet> sheet;
    if (options.sheet) {
        REDOUBT_TRY_ASSIGN(const ContactSheetLayout layout,
                           lay_out_sheet(options, framing.view.size, static_cast<int>(ticks.size())));
        framing.view.size = layout.picture;
        framing.view.field = steady_field(spec, ticks, context.rules);
        sheet.emplace(layout);
        result.sheet = {layout.size().width, layout.size().height, layout.count, layout.columns};
    }
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<Assets> assets, open_assets(options.picture, context));
    PlayPainter painter(*assets, spec.header.game, std::move(framing));
    log_warnings(*assets);
    result.warnings = assets->warnings();

    Playthrough play(spec);
    CommandLog log;
    play.observe(log);
    std::vector<Screenshot> drawn;
    for (const Tick tick : ticks) {
        play.advance_with_events(tick);
        REDOUBT_TRY(check_reached(play, tick, "--at"));
        REDOUBT_TRY_ASSIGN(const Image* picture, painter.draw(play));
        kViewLog(log::Level::info, "drew tick {} at {} x {}", tick.raw, picture->width(), picture->height());
        drawn.push_back({"", tick, to_hex(play.hash()), picture->width(), picture->height()});
        if (sheet)
            sheet->add(*picture, describe_tick(tick, context.rules.tick_rate()));
        else
            REDOUBT_TRY(save_picture(*picture, std::span(drawn).last(1), play, options, context, result));
    }
    if (sheet) REDOUBT_TRY(save_picture(sheet->image(), drawn, play, options, context, result));
    warn_of_failure(play);
    return result;
}

}  // namespace redoubt
