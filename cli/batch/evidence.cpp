#include "cli/batch/evidence.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "cli/junit_files.hpp"
#include "cli/legacy/easel.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "core/io/base64.hpp"
#include "core/io/json_copy.hpp"
#include "core/media/png.hpp"
#include "report/batch/cause.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/tools/progress.hpp"
#include "sim/tools/verdict.hpp"
#include "sim/village/skin/load.hpp"

namespace redoubt::cli {
namespace {

constexpr std::ptrdiff_t kCommandsShown = 10;

struct Case {
    report::BatchRow* row;
    std::string path;
    Tick tick;
    bool ends_the_process;
    std::string cause;
    report::Brevity brevity;
    int rank = 0;  ///< Among those of its cause.
};

/// The shortest of every cause, then the second shortest of every cause, and so on.
std::vector<Case> cases_of(const Corpus& corpus, std::vector<report::BatchRow>& rows) {
    std::vector<Case> cases;
    for (report::BatchRow& row : rows) {
        const report::StoredResult parsed = report::StoredResult::ours(row.result);
        const report::Node result = parsed.root();
        const report::Node tick = result["failure"]["tick"];
        if (!tick) continue;
        cases.push_back({&row,
                         corpus.entries[result["index"].integer()].path,
                         {tick.integer()},
                         !result["outcome"],
                         result["known"].text() + result["cause"].text(),
                         report::brevity_of(result)});
    }
    std::ranges::sort(cases, {}, &Case::brevity);
    std::map<std::string_view, int> seen;
    for (Case& one : cases) one.rank = seen[one.cause]++;
    std::ranges::sort(cases, {}, [](const Case& one) { return std::tie(one.rank, one.brevity); });
    return cases;
}

Result<> write_last_commands(json::Writer& out, const RunSpec& spec, const Case& failure) {
    const auto end = std::ranges::upper_bound(spec.commands, failure.tick, {}, &TimedCommand::tick);
    out.key("last_commands").array([&] {
        for (auto timed = end - std::min(end - spec.commands.begin(), kCommandsShown); timed != end;
             ++timed) {
            out.object([&] {
                out.member("tick", timed->tick.raw);
                out.member("do", to_string(*spec.header.game, timed->command));
            });
        }
    });
    return {};
}

/// Draws the frames of failures. Most of a corpus is of one game, whose art it makes only once.
class Photographer {
public:
    Result<> write_picture(json::Writer& out, const RunSpec& spec, const Case& failure) {
        // A tick that ends the process cannot be drawn, so the one before stands in.
        const Tick tick = failure.ends_the_process ? failure.tick - kOneTick : failure.tick;
        if (tick < spec.header.start_tick()) return {};
        WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
        playback.advance_to_see(tick);
        REDOUBT_TRY_ASSIGN(const Image* picture, easel_for(spec).draw(playback));
        const std::array signature{PngText{"Software", std::string(kBatchSignature)}};
        REDOUBT_TRY_ASSIGN(const std::string png, encode_png(*picture, signature));
        out.key("picture").object([&] {
            out.member("tick", playback.play().tick().raw);
            out.member("width", picture->width());
            out.member("height", picture->height());
            out.member("png", to_base64(png));
        });
        return {};
    }

private:
    Easel& easel_for(const RunSpec& spec) {
        if (!easel_ || *game_ != *spec.header.game) {
            easel_.reset();
            game_ = spec.header.game;
            SkinFiles none;
            easel_ = std::make_unique<Easel>(
                *game_, load_skin(*game_, none),
                Framing{compact_view(game_->map), *parse_overlays("ids,input,failure")});
        }
        return *easel_;
    }

    std::shared_ptr<const Game> game_;
    std::unique_ptr<Easel> easel_;
};

Result<RunSpec> plan_case(Invocation& call, const Case& failure) {
    REDOUBT_TRY_ASSIGN(Recording recording, open_recording(call, failure.path));
    return plan_replay(call, std::move(recording));
}

}  // namespace

Result<> add_evidence(Invocation& call, const Corpus& corpus, std::size_t max_pictures, Pool& pool,
                      std::vector<report::BatchRow>& rows) {
    const std::vector<Case> cases = cases_of(corpus, rows);
    // Evidence that cannot be had is left out, and the failure stands as it is.
    const auto gather = [&](std::size_t count, std::string units, const auto& write) {
        Progress progress(call.context().progress, std::move(units), static_cast<std::int64_t>(count));
        const auto work = [&](std::size_t job) {
            const Result<RunSpec> spec = plan_case(call, cases[job]);
            return json::object_text([&](json::Writer& out) {
                if (spec) std::ignore = write(out, *spec, cases[job]);
            });
        };
        return pool.run(count, work, [&](std::size_t job, const JobEnd& end) {
            if (status_of(end) == Status::passed) json::append_members(cases[job].row->result, end.text);
            progress.advance();
            return true;
        });
    };
    REDOUBT_TRY(gather(cases.size(), "failures", write_last_commands));
    Photographer photographer;
    return gather(std::min(cases.size(), max_pictures), "pictures",
                  [&](json::Writer& out, const RunSpec& spec, const Case& failure) {
                      return photographer.write_picture(out, spec, failure);
                  });
}

}  // namespace redoubt::cli
