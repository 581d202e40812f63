#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/analysis/diff.hpp"

// The ways of playing some input that need nothing but the simulation.
namespace redoubt {

/// What the first, ordinary play of an audit was given, and how it went.
struct Course {
    Header header{};
    std::vector<TimedCommand> commands{};  ///< With those of its bot.
    Trail trail{};
    std::int64_t most_entities = 0;

    std::span<const TimedCommand> commands_at(Tick tick) const;

    /// Gives a world the commands of its tick.
    void give_commands(World& world) const;

    /// How many ticks lie between two uses of something, if the whole play can afford `uses` of them.
    Tick period_for(std::int64_t uses) const;
};

/// Holds one way of playing to a course.
class Auditor {
public:
    /// The course must outlive it. `on_progress` is called now and then, for as long as ticks pass.
    Auditor(const Course& followed, std::function<void()> on_progress)
        : course(followed), due_(followed.trail.start), on_progress_(std::move(on_progress)) {}

    /// Turns to a tick, whose work comes next. Returns false past the end, or once something is found.
    bool begin(Tick tick);
    const Tick& due() const { return due_; }

    /// Each notes a finding at that tick, unless there is one already. A world's index is checked too.
    void compare(const World& world);
    void compare(const State& state);
    void fail(Status status, std::string message);

    const Course& course;
    std::optional<Departure> finding{};
    std::string detail{};  ///< What the way did, or why it is skipped.

    void skip(std::string reason) { finding = {Status::skipped, std::nullopt, std::move(reason)}; }

private:
    Tick due_;
    std::function<void()> on_progress_;
};

/// Plays a course once, comparing every tick. `before_step` may do anything that must not show.
void follow(Auditor& auditor, const Course& course, const std::function<void(World&)>& before_step = {});

void play_twice(Auditor& auditor);
void play_saving(Auditor& auditor);
void play_rolling_back(Auditor& auditor);
void play_plain_model(Auditor& auditor);

/// Writes the course's game and commands as a replay, and plays what it reads back.
void play_from_text(Auditor& auditor);

/// "every tick" or "every 5 ticks".
std::string describe_period(Tick period);

}  // namespace redoubt
