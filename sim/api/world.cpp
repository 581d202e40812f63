#include <algorithm>
#include <filesystem>
#include <utility>

#include <redoubt/world.hpp>

#include "core/io/file.hpp"
#include "sim/api/parts.hpp"
#include "sim/village/simulation/rules.hpp"

namespace redoubt::api {

World::Parts::Parts(const Game& played, ReplayHeader header)
    : game(played),
      play(RunSpec{std::move(header)}),
      replay(play.journal()),
      recorder(
          [this](std::string_view lines) {
              replay += lines;
              if (file) file->append(lines);
          },
          {}) {
    play.keep_events();
    play.observe(recorder);
    // A saved game brings the events of its last tick, which have been told already.
    take_events();
    pending_events.clear();
}

Result<World> World::Parts::begin(const Game& game, ReplayHeader header, const WorldOptions& options) {
    header.meta = options.meta;
    auto parts = std::make_shared<Parts>(game, std::move(header));
    if (!options.record.empty()) {
        redoubt::Result<GrowingFile> file = GrowingFile::create(options.record, parts->replay);
        if (!file) return to_error(file.error());
        parts->file = *std::move(file);
        std::error_code ignored;
        parts->recording_path = std::filesystem::absolute(options.record, ignored).string();
    }
    if (!parts->world().can_step()) parts->finish();
    return World(std::move(parts));
}

void World::Parts::step() {
    if (play.is_finished()) return;
    play.step_to(play.tick() + kOneTick);
    taken_of_tick = 0;
    take_events();
    give_queued();
    if (!world().can_step()) finish();
}

void World::Parts::finish() {
    if (!play.is_finished()) play.finish();
    motion.forget();
}

void World::Parts::take_events() {
    const std::span of_tick =
        std::ranges::equal_range(world().history.recent(), play.tick(), {}, &redoubt::Event::tick);
    for (; taken_of_tick < of_tick.size(); ++taken_of_tick)
        pending_events.push_back(to_event(*world().game, of_tick[taken_of_tick]));
}

void World::Parts::publish_events() {
    // No tick will come for these.
    if (play.is_finished()) give_queued();
    events.swap(pending_events);
    pending_events.clear();
}

Result<> World::Parts::write(const std::string& path, std::string_view text) const {
    if (file && is_same_file(path, recording_path))
        return Error{"output-is-input", "this file is the recording in progress; save under another name",
                     path};
    return to_result(write_file(path, text));
}

Result<World> World::start(const Game& game, const WorldOptions& options) {
    return Parts::begin(game,
                        {.game = define_game(game.parts_->game),
                         .seed = options.seed,
                         .name = game.name(),
                         .ignored = game.parts_->ignored},
                        options);
}

Result<World> World::restore(const std::string& path, const WorldOptions& options) {
    if (is_same_file(path, options.record))
        return Error{"output-is-input",
                     "this file is the saved game being loaded; give the recording another name", path};
    const redoubt::Result<Replay> read = read_replay(path, VillageRules());
    if (!read) return to_error(read.error());
    const ReplayHeader& saved = read->header;
    if (!saved.is_saved_game)
        return Error{
            "usage",
            "this is a replay, not a saved game; make one with: redoubt state FILE --at TIME --save F", path};
    return Parts::begin(
        Game(std::make_shared<Game::Parts>(shared_game_of(*saved.game), saved.name, saved.ignored)),
        saved.resumed(), options);
}

World::World(std::shared_ptr<Parts> parts) : parts_(std::move(parts)) {}
World::World(World&& other) noexcept = default;

World& World::operator=(World&& other) noexcept {
    World taken(std::move(other));
    std::swap(parts_, taken.parts_);
    return *this;
}

World::~World() {
    if (parts_) static_cast<void>(finish());
}

void World::step() {
    parts_->motion.forget();
    parts_->step();
    parts_->publish_events();
}

int World::advance(std::chrono::nanoseconds elapsed) {
    constexpr std::int64_t kBillion = Motion::kWholeTick;
    std::int64_t& owed = parts_->time_owed;
    owed += std::clamp<std::int64_t>(elapsed.count(), 0, kBillion / 4) * kTicksPerSecond;
    int ticks = 0;
    for (; owed >= kBillion && !is_finished(); owed -= kBillion, ++ticks) {
        const bool is_last = owed < 2 * kBillion;
        if (is_last) parts_->motion.remember(parts_->world());
        parts_->step();
    }
    owed %= kBillion;
    parts_->motion.show(owed);
    parts_->publish_events();
    return ticks;
}

double World::tick_fraction() const {
    return static_cast<double>(parts_->motion.part()) / Motion::kWholeTick;
}

bool World::is_finished() const { return parts_->play.is_finished(); }

Result<> World::save(const std::string& path) const {
    return parts_->write(path, header_line(parts_->play.saved_game()));
}

Result<> World::save_replay(const std::string& path) const {
    const Playthrough& play = parts_->play;
    return parts_->write(
        path, play.is_finished() ? parts_->replay : parts_->replay + parts_->recorder.ending(play));
}

Result<> World::finish() {
    parts_->finish();
    if (parts_->file) parts_->written = std::move(*parts_->file).finish();
    parts_->file.reset();
    return to_result(parts_->written);
}

}  // namespace redoubt::api
