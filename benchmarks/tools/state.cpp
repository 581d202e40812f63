#include <cstring>
#include <stdexcept>

#include "benchmarks/harness/keep.hpp"
#include "benchmarks/harness/own_play.hpp"
#include "benchmarks/sim/workloads.hpp"
#include "benchmarks/tools/cases.hpp"
#include "benchmarks/tools/programs.hpp"
#include "core/io/file.hpp"
#include "core/io/growing_file.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/village/simulation/hash.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/simulation/snapshot.hpp"

namespace redoubt::bench {
namespace {

constexpr std::int64_t kHordeEnemies = 100'000;

/// A crowd one second in, when bullets fly.
struct Midst {
    explicit Midst(std::int64_t enemies) : play(start_bare(crowd(enemies))) { play.advance_to(kSecond); }

    const World& world() const { return world_of(play.simulation()); }
    std::int64_t enemies() const { return std::ssize(world().enemies); }

    Playthrough play;
};

/// Copies that many bytes, and counts them as that many items.
Contender copying(std::size_t bytes, std::int64_t items) {
    return doing("memcpy", Role::yardstick,
                 [items, from = std::string(bytes, 'x'), to = std::string(bytes, ' ')]() mutable {
                     constexpr int kCopies = 20;
                     for (int i = 0; i < kCopies; ++i) {
                         std::memcpy(to.data(), from.data(), from.size());
                         keep(to.data());
                     }
                     return kCopies * items;
                 });
}

std::vector<Contender> hash_contenders(std::int64_t enemies) {
    const auto midst = std::make_shared<const Midst>(enemies);
    const auto hash = [midst] {
        keep(hash_of(midst->world()).whole());
        return midst->enemies();
    };
    return {doing("hash", Role::ours, hash), copying(midst->enemies() * sizeof(Enemy), midst->enemies())};
}

std::string snapshot_of(const World& world) {
    std::string text;
    json::Writer out(text);
    out.on_one_line([&] { write_snapshot(out, state_of(world)); });
    return text;
}

World restore(const Game& game, const Source& snapshot) {
    const Result<json::Document> document = json::Document::parse_file(snapshot);
    REDOUBT_ASSERT(static_cast<bool>(document));
    json::Cursor::Errors errors;
    const State state = read_snapshot(json::Cursor(document->root(), errors));
    REDOUBT_ASSERT(!errors.first);
    return {game, state};
}

class Restoring final : public Trial {
public:
    explicit Restoring(std::shared_ptr<const Midst> midst) : midst_(std::move(midst)) {}

    std::optional<std::uint64_t> answer() override {
        const Hash hash = hash_of(restore(*midst_->world().game, snapshot_)).whole();
        return hash == hash_of(midst_->world()).whole() ? hash : kWrong;
    }

    std::int64_t run() override { return std::ssize(restore(*midst_->world().game, snapshot_).enemies); }

private:
    std::shared_ptr<const Midst> midst_;
    Source snapshot_ = *Source::decode("snapshot", snapshot_of(midst_->world()));
};

std::vector<Contender> snapshot_contenders(std::int64_t enemies) {
    const auto midst = std::make_shared<const Midst>(enemies);
    const auto write = [midst] {
        keep(snapshot_of(midst->world()).size());
        return midst->enemies();
    };
    return {doing("write", Role::ours, write),
            {"read", Role::ours, [midst] { return std::make_unique<Restoring>(midst); }},
            copying(snapshot_of(midst->world()).size(), midst->enemies())};
}

/// Plays the horde, and may record it to a file as `run --record` does.
class Playing final : public Trial {
public:
    explicit Playing(bool records) : records_(records) {}

    std::optional<std::uint64_t> answer() override {
        prepare();
        run();
        return play_.value().hash();
    }

    void prepare() override {
        Playthrough& play = play_.emplace(spec_);
        if (records_) {
            if (const Result<> finished = file_ ? std::move(*file_).finish() : Result<>(); !finished)
                throw std::runtime_error(finished.error().message);
            Result<GrowingFile> file = GrowingFile::create(folder_ / "horde.replay", play.journal());
            if (!file) throw std::runtime_error(file.error().message);
            file_ = *std::move(file);
            const auto append = [this](std::string_view lines) { file_->append(lines); };
            play.observe(recorder_.emplace(append, ReplayRecorder::Options{}));
        }
        play.give_due_commands();
    }

    std::int64_t run() override {
        Playthrough& play = play_.value();
        play.play_to_end();
        return play.tick().raw;
    }

private:
    bool records_;
    RunSpec spec_ = horde(kHordeEnemies);
    TemporaryFolder folder_ = new_folder();
    std::optional<GrowingFile> file_;
    std::optional<ReplayRecorder> recorder_;
    std::optional<Playthrough> play_;
};

std::vector<Contender> recording_contenders() {
    return {{"recording", Role::ours, [] { return std::make_unique<Playing>(true); }},
            {"playing", Role::yardstick, [] { return std::make_unique<Playing>(false); }}};
}

}  // namespace

std::vector<Case> state_cases() {
    std::vector<Case> cases;
    for (const std::int64_t enemies : {1000, 10'000, 100'000}) {
        cases.push_back({"hash", enemies, "enemy",
                         "Hashes the game state. For scale, memcpy copies the enemies' fields.",
                         [enemies] { return hash_contenders(enemies); }});
    }
    for (const std::int64_t enemies : {1000, 10'000, 100'000}) {
        cases.push_back({"snapshot", enemies, "enemy",
                         "Writes the game state as JSON, or reads it. For scale, memcpy copies the text.",
                         [enemies] { return snapshot_contenders(enemies); }});
    }
    cases.push_back({"record", kHordeEnemies, "tick",
                     "Plays a very large game while recording a replay, and for scale without recording.",
                     recording_contenders, Goal{1 / 1.2, {"playing"}}});
    return cases;
}

}  // namespace redoubt::bench
