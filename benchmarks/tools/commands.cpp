#include <chrono>
#include <filesystem>
#include <stdexcept>

#include <fmt/format.h>

#include "benchmarks/harness/own_play.hpp"
#include "benchmarks/sim/workloads.hpp"
#include "benchmarks/tools/cases.hpp"
#include "benchmarks/tools/programs.hpp"
#include "core/io/file.hpp"

namespace redoubt::bench {
namespace {

constexpr std::size_t kDistinctReplays = 20;
constexpr std::int64_t kVerifiedReplays = 100;
constexpr std::int64_t kBatchReplays = 1000;
constexpr std::int64_t kVideoFrames = 300;
constexpr std::int64_t kBalanceGames = 1000;

using Folder = std::shared_ptr<const TemporaryFolder>;

/// Runs a command that gets through `items`, and keeps the folder of its files.
Contender command(const char* name, Role role, const Folder& folder, const Words& words, std::int64_t items) {
    return doing(name, role, [folder, words, items] {
        run_program(words);
        return items;
    });
}

/// Fills replays/. Most are hard links, which spares the disk and changes nothing for a batch.
Folder corpus_of(std::span<const std::string> replays, std::size_t size) {
    auto folder = std::make_shared<const TemporaryFolder>(new_folder());
    const auto name = [](std::size_t index) { return fmt::format("replays/{:05}.replay", index); };
    for (std::size_t i = 0; i < size; ++i) {
        if (i < replays.size())
            put(*folder, name(i), replays[i]);
        else
            std::filesystem::create_hard_link(*folder / name(i % replays.size()), *folder / name(i));
    }
    return folder;
}

std::vector<Contender> replay_contenders() {
    const auto folder = std::make_shared<const TemporaryFolder>(new_folder());
    const std::string replay = put(*folder, "level.replay", level_replays(1).front());
    const Words empty{sibling("redoubt-bench-empty")};
    // A goal is a ratio, so the allowance is spent by a yardstick. It spins, since a sleep would overshoot.
    const auto spend_allowance = [empty] {
        run_program(empty);
        const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
        while (std::chrono::steady_clock::now() < end) {
        }
        return 1;
    };
    return {command("replay", Role::ours, folder, {sibling("redoubt"), "replay", replay}, 1),
            command("empty", Role::yardstick, folder, empty, 1),
            doing("empty_plus_8_ms", Role::yardstick, spend_allowance)};
}

std::vector<Contender> verify_contenders() {
    const std::vector<std::string> replays = level_replays(kDistinctReplays);
    const Folder folder = corpus_of(replays, kVerifiedReplays);
    std::vector<RunSpec> specs;
    std::ranges::transform(replays, std::back_inserter(specs), spec_of_replay_text);
    const auto simulate = [specs] {
        for (const RunSpec& spec : specs) start_bare(spec).play_to_end();
        return std::ssize(specs);
    };
    return {command("batch", Role::ours, folder,
                    {sibling("redoubt"), "batch", *folder / "replays", "-q", "-j", "1"}, kVerifiedReplays),
            doing("bare_simulation", Role::yardstick, simulate)};
}

std::vector<Contender> batch_contenders() {
    const Folder folder = corpus_of(level_replays(kDistinctReplays), kBatchReplays);
    const auto batch = [&](const char* name, const char* jobs) {
        return command(
            name, Role::ours, folder,
            {sibling("redoubt"), "batch", *folder / "replays", "-q", "-j", jobs, "-o",
             *folder / "result.json", "-o", *folder / "report.html", "--junit", *folder / "junit.xml"},
            kBatchReplays);
    };
    return {batch("one_job", "1"), batch("two_jobs", "2")};
}

/// Runs a command that writes an .mp4 file.
class Encoding final : public Trial {
public:
    /// The last word is the file.
    explicit Encoding(Words words) : words_(std::move(words)) {}

    /// x264 lists its settings in the stream, which shows that all contenders ask the same of it.
    std::optional<std::uint64_t> answer() override {
        run();
        const Result<std::string> video = read_file(words_.back(), std::size_t{64} << 20);
        const std::size_t start = video ? video->find("x264 - core") : std::string::npos;
        if (start == std::string::npos) return kWrong;
        return std::hash<std::string>{}(video->substr(start, video->find('\0', start) - start));
    }

    std::int64_t run() override {
        run_program(words_);
        return kVideoFrames;
    }

private:
    Words words_;
};

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

std::vector<Contender> video_contenders() {
    const auto folder = std::make_shared<const TemporaryFolder>(new_folder());
    const auto encoding = [&](const char* name, Role role, const Words& words) {
        return Contender{name, role, [folder, words] {
                             return std::make_unique<Encoding>(words + Words{*folder / "clip.mp4"});
                         }};
    };
    const Tick from = kLevelLength / 2;
    const Tick to = from + kSecond / 30 * (kVideoFrames - 1);
    const Words video{sibling("redoubt"),
                      "video",
                      put(*folder, "level.replay", level_replays(1).front()),
                      "--from",
                      std::to_string(from.raw),
                      "--to",
                      std::to_string(to.raw)};
    std::vector contenders{encoding("video", Role::ours, video + Words{"-o"}),
                           encoding("video_muted", Role::ours, video + Words{"--mute", "-o"}),
                           Contender{"encoder", Role::yardstick, {}, "ffmpeg is not installed"}};
    if (!is_on_path("ffmpeg")) return contenders;

    // The encoder gets the same frames ready-made, in its own pixel format.
    const std::string frames = *folder / "frames.y4m";
    run_program(video + Words{"--mute", "-o", *folder / "frames.mkv"});
    run_program({"ffmpeg", "-i", *folder / "frames.mkv", "-vf", "scale=out_color_matrix=bt709", "-pix_fmt",
                 "yuv420p", frames});
    contenders.back() = encoding("encoder", Role::yardstick,
                                 {"ffmpeg", "-y", "-i", frames, "-c:v", "libx264", "-preset", "veryfast",
                                  "-crf", "20", "-threads", "4", "-x264-params", "cpu-independent=1"});
    return contenders;
}

/// On the game of that replay, or else on `meadow`.
std::vector<Contender> balance_contenders(const std::optional<std::string>& replay) {
    const auto folder = std::make_shared<const TemporaryFolder>(new_folder());
    const std::string game = replay ? *folder / "game" : "meadow";
    if (replay) run_program({sibling("redoubt"), "info", *replay, "--extract", game});
    const auto balance = [&](const char* name, const char* jobs) {
        return command(name, Role::ours, folder,
                       {sibling("redoubt"), "balance", game, "--bot", "greedy", "--runs",
                        std::to_string(kBalanceGames), "-j", jobs, "-o", *folder / "report.html"},
                       kBalanceGames);
    };
    return {balance("one_job", "1"), balance("two_jobs", "2")};
}

}  // namespace

std::vector<Case> command_cases(const Request& request) {
    std::vector<Case> cases{
        {"replay", kLevelLength.raw, "process",
         "Runs 'redoubt replay' on a five-minute replay. For scale, an empty C++ program is run too.",
         replay_contenders, Goal{1, {"empty_plus_8_ms"}}},
        {"verify", kVerifiedReplays, "replay",
         "Runs 'redoubt batch -j 1' on five-minute replays. For scale, they are also just simulated.",
         verify_contenders, Goal{1.0 / 4, {"bare_simulation"}}},
        {.workload = "batch",
         .size = kBatchReplays,
         .item = "replay",
         .about = "Runs 'redoubt batch' on five-minute replays, and writes JSON, HTML and JUnit reports.",
         .contenders = batch_contenders,
         .is_quick = false},
        {.workload = "video",
         .size = kVideoFrames,
         .item = "frame",
         .about = "Makes a ten-second .mp4 of a real level. For scale, x264 alone encodes the same frames.",
         .contenders = video_contenders,
         .goal = Goal{0.85, {"encoder"}, "video"},
         .is_quick = false},
        {.workload = request.replay ? "balance_play" : "balance",
         .size = kBalanceGames,
         .item = "game",
         .about = "Runs 'redoubt balance' with the greedy bot on many seeds, and writes the report.",
         .contenders = [replay = request.replay] { return balance_contenders(replay); },
         .is_quick = false}};
    for (Case& contest : cases) contest.is_wall_timed = true;
    return cases;
}

}  // namespace redoubt::bench
