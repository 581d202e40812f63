#include <algorithm>
#include <array>
#include <map>

#include "core/media/png.hpp"
#include "sim/tools/batch/batch.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/picture/picture.hpp"
#include "sim/tools/play/open.hpp"

namespace redoubt {
namespace {

/// The failures that have a tick: the shortest of every cause, then the second shortest, and so on.
std::vector<BatchRow*> failures_by_interest(std::span<BatchRow> rows) {
    std::vector<BatchRow*> failures;
    for (BatchRow& row : rows) {
        if (!row.passed() && row.failure().tick) failures.push_back(&row);
    }
    std::ranges::sort(failures, {}, &BatchRow::sort_key);
    std::map<std::pair<bool, std::string_view>, int> seen;
    std::multimap<int, BatchRow*> by_rank;
    for (BatchRow* row : failures) by_rank.emplace(seen[{row->known, row->cause}]++, row);
    std::ranges::transform(by_rank, failures.begin(), [](const auto& ranked) { return ranked.second; });
    return failures;
}

void add_last_commands(BatchRow& row, const RunSpec& spec) {
    constexpr std::ptrdiff_t kShown = 10;
    const auto end =
        std::ranges::upper_bound(spec.commands, *row.failure().tick, {}, &ScheduledCommand::tick);
    row.last_commands.emplace();
    for (const auto& [tick, command] : std::span(end - std::min(end - spec.commands.begin(), kShown), end))
        row.last_commands->push_back({tick, command.text});
}

/// Draws the moments of failures. Most of a corpus is of one game, whose art it makes only once.
class FailurePainter {
public:
    explicit FailurePainter(const Graphics& graphics) : graphics_(graphics) {}

    Result<> add_picture(BatchRow& row, const RunSpec& spec) {
        // A tick that ends the process cannot be drawn, so the one before stands in.
        const Tick tick = *row.failure().tick - (row.replay.summary ? Tick{} : kOneTick);
        if (tick < spec.header.start_tick()) return {};
        Playthrough play(spec);
        play.advance_with_events(tick);
        if (!game_ || !game_->equals(*spec.header.game)) REDOUBT_TRY(prepare_for(spec.header.game));
        REDOUBT_TRY_ASSIGN(const Image* image, painter_->draw(play));
        const std::array signature{PngText{"Software", std::string(kBatchSignature)}};
        REDOUBT_TRY_ASSIGN(const std::string png, encode_png(*image, signature));
        row.picture = {play.tick(), image->width(), image->height(), to_base64(png)};
        return {};
    }

private:
    Result<> prepare_for(const SharedDefinition& game) {
        Framing framing{graphics_.compact_view(*game)};
        for (const std::string_view name : {"ids", "input", "failure"}) {
            if (const Result<OverlaySet> overlay = parse_overlays(graphics_, name))
                framing.overlays |= *overlay;
        }
        painter_.reset();
        REDOUBT_TRY_ASSIGN(assets_, graphics_.open_assets({}));
        painter_.emplace(*assets_, game, std::move(framing));
        game_ = game;
        return {};
    }

    const Graphics& graphics_;
    SharedDefinition game_;
    std::unique_ptr<Assets> assets_;
    std::optional<PlayPainter> painter_;
};

}  // namespace

Result<> add_evidence(std::span<BatchRow> rows, const Corpus& corpus, const BatchOptions& options, Pool& pool,
                      ToolContext& context) {
    const std::vector<BatchRow*> failures = failures_by_interest(rows);
    const VerifyOptions& verify = options.verify;
    // Evidence that cannot be had is left out, and the failure stands as it is.
    const auto gather = [&](std::size_t count, std::string units,
                            const std::function<void(BatchRow&, const RunSpec&)>& add) {
        Progress progress(context.progress, std::move(units), static_cast<std::int64_t>(count));
        const auto work = [&](std::size_t job) {
            BatchRow row = *failures[job];
            Result<Replay> replay = open_replay(corpus.entries[row.index].path, verify.game, context);
            const Result<RunSpec> spec =
                replay ? spec_of_replay(*std::move(replay), verify.game, verify.expectations, context)
                       : replay.error();
            if (spec) add(row, *spec);
            return json::to_text(row);
        };
        return pool.run(count, work, [&](std::size_t job, const JobEnd& end) {
            progress.advance();
            if (end.status != JobStatus::returned) return true;
            BatchRow found = *json::from_text<BatchRow>(end.text);
            failures[job]->last_commands = std::move(found.last_commands);
            failures[job]->picture = std::move(found.picture);
            return true;
        });
    };
    REDOUBT_TRY(gather(failures.size(), "failures", add_last_commands));

    const Result<const Graphics*> graphics = graphics_of(context.rules);
    if (!graphics) {
        kViewLog(log::Level::info, "failures get no pictures: {}", graphics.error().message);
        return {};
    }
    FailurePainter painter(**graphics);
    return gather(std::min<std::size_t>(failures.size(), options.max_pictures), "pictures",
                  [&](BatchRow& row, const RunSpec& spec) { std::ignore = painter.add_picture(row, spec); });
}

}  // namespace redoubt
