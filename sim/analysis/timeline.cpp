#include "sim/analysis/timeline.hpp"

#include <algorithm>
#include <utility>

#include "sim/legacy/format/lines.hpp"
#include "sim/legacy/language/command_text.hpp"

namespace redoubt {
namespace {

using When = Expectation::When;

constexpr Tick kKeyframeEvery = kSecond * 2;

Frame first_frame(const Header& header) {
    Frame frame{header.first_world()};
    if (header.start) {
        frame.refused = header.start->ledger.refused;
        frame.world.history.keep(header.start->events);
    } else {
        frame.world.history.keep();
    }
    return frame;
}

bool is_crash_repro(const RunSpec& spec) { return spec.recording && spec.recording->is_crash_repro(); }

/// Playing up to a recorded crash would only repeat it, so that ends in the last whole tick before.
Tick stop_of(const RunSpec& spec) {
    if (!is_crash_repro(spec)) return spec.stop;
    return std::max(spec.header.start_tick(), *spec.recording->crash_tick - kOneTick);
}

std::span<const TimedCommand> those_at(Tick tick, const std::vector<TimedCommand>& commands) {
    return std::ranges::equal_range(commands, tick, {}, &TimedCommand::tick);
}

}  // namespace

Timeline::Timeline(RunSpec spec, std::size_t budget_bytes)
    : spec_(std::move(spec)),
      stop_(stop_of(spec_)),
      first_(first_frame(spec_.header)),
      now_(first_),
      keyframes_(budget_bytes),
      header_line_(header_line(spec_.header)),
      journal_(header_line_),
      unjudged_(tick()),
      broken_(spec_.header.expectations.size()) {
    if (!spec_.compares_hashes || is_crash_repro(spec_)) return;
    recorded_ = spec_;
    recorded_.header.expectations.clear();
    verification_.emplace(recorded_);
}

void Timeline::restart() {
    restore(first_);
    enter_tick();
}

void Timeline::step() {
    REDOUBT_ASSERT(!is_at_end());
    redoubt::step(now_.world);
    enter_tick();
}

void Timeline::go_to(Tick target) {
    jump_towards(target);
    while (tick() < target && !is_at_end()) step();
}

void Timeline::jump_towards(Tick target) {
    const Frame* frame = keyframes_.latest(target);
    if (frame && (target < tick() || frame->world.tick() > tick()))
        restore(*frame);
    else if (target < tick())
        restart();
}

void Timeline::restore(const Frame& frame) {
    now_ = frame;
    journal_ = header_line_;
    for (const Entry& entry : commands())
        journal_ += command_line(entry.tick, to_string(*header().game, entry.command));
}

void Timeline::enter_tick() {
    for (const TimedCommand& timed : those_at(tick(), spec_.commands)) apply_now(timed.command);
    ask_bot();
    for (const TimedCommand& timed : those_at(tick(), typed_)) apply_now(timed.command);
    now_.most_entities = std::max(now_.most_entities, world().entity_count());
    if (tick() >= unjudged_) judge_tick();
    if (tick() % kKeyframeEvery == Tick{}) keyframes_.add(now_);
}

void Timeline::ask_bot() {
    const Bot& bot = spec_.bot;
    // A saved game already holds what its bot did in that tick.
    const bool has_acted = header().start && tick() == header().start_tick();
    if (!bot.decide || tick() % bot.period != Tick{} || tick() > bot_until_ || has_acted) return;
    bot.take_turn(world(), [&](const Command& command) { apply_now(command); });
}

Refusal Timeline::apply_now(const Command& command) {
    if (world().globals.outcome != Outcome::running) return Refusal::game_over;
    journal_ += command_line(tick(), to_string(*header().game, command));
    const Refusal refusal = apply(now_.world, command);
    if (refusal != Refusal::none) ++now_.refused;
    if (refusal == Refusal::none && command.spec().cheat) ++now_.cheats;
    if (now_.given++ == log_.size()) log_.push_back({tick(), command, refusal});
    return refusal;
}

Refusal Timeline::give(const Command& command, Future future) {
    if (world().globals.outcome != Outcome::running) return Refusal::game_over;
    if (check(world(), command) == Refusal::none) settle(future);
    typed_.insert(std::ranges::upper_bound(typed_, tick(), {}, &TimedCommand::tick), {tick(), command});
    log_.resize(now_.given);
    forget_from(tick());
    const Refusal refusal = apply_now(command);
    now_.most_entities = std::max(now_.most_entities, world().entity_count());
    judge_tick();
    return refusal;
}

void Timeline::settle(Future future) {
    // A game that was played to its outcome may now take longer, and get to commands that it ended before.
    forget_hashes(spec_);
    if (future == Future::drop || tick() >= stop_ || spec_.stop == kMaxTick) stop_ = kMaxTick;
    if (future == Future::keep) return;
    const auto is_to_come = [&](const TimedCommand& timed) { return timed.tick > tick(); };
    std::erase_if(spec_.commands, is_to_come);
    std::erase_if(typed_, is_to_come);
    bot_until_ = std::min(bot_until_, tick());
}

void Timeline::lift_end() {
    const Tick old_stop = std::exchange(stop_, kMaxTick);
    forget_from(old_stop);
    if (tick() >= unjudged_) judge_tick();
}

void Timeline::expect(Expectation expectation) {
    const Tick here = tick();
    Tick first = expectation.when == When::at_tick ? std::min(here, expectation.tick) : here;
    if (expectation.when == When::always) first = header().start_tick();
    spec_.header.expectations.push_back(std::move(expectation));
    broken_.emplace_back();
    const std::size_t old_size = std::exchange(header_line_, header_line(header())).size();
    journal_.replace(0, old_size, header_line_);

    forget_from(first);
    if (first == here) {
        judge_tick();
        return;
    }
    jump_towards(first - kOneTick);
    go_to(here);
}

// With no keyframe from there on, those ticks can only be reached by steps, which judge them again.
void Timeline::forget_from(Tick first) {
    keyframes_.drop_from(first);
    unjudged_ = std::min(unjudged_, first);
    for (std::optional<Failure>& failure : broken_) {
        if (failure && failure->tick >= first) failure.reset();
    }
}

void Timeline::judge_tick() {
    unjudged_ = tick() + kOneTick;
    const bool may_lack_input =
        spec_.is_truncated() && typed_.empty() && tick() > spec_.recording->complete_through();
    for (std::size_t i = 0; i < broken_.size() && !may_lack_input; ++i) {
        if (broken_[i]) continue;
        if (std::optional<std::string> fault = fault_of(header().expectations[i]))
            broken_[i] = Failure{Status::expectation, tick(), *std::move(fault)};
    }
    const bool is_due = tick() % header().checkpoint_every == Tick{} || is_at_end();
    if (verification_ && is_due && tick() < branched_at().value_or(kNever) &&
        tick() >= verification_->play().tick())
        verification_->advance_to(tick());
}

/// Where a recording was cut short is not where its play ended.
bool Timeline::is_judging_end() const {
    return !world().can_step() || (is_at_end() && !spec_.is_truncated());
}

std::optional<std::string> Timeline::fault_of(const Expectation& expectation) const {
    const bool is_timed = expectation.when == When::at_tick;
    const bool is_due =
        is_timed ? expectation.tick == tick() : expectation.when == When::always || is_judging_end();
    if (is_due) return judge(expectation, world(), refused());
    const bool is_early = expectation.tick < header().start_tick();
    if (!is_timed || !(is_early || (expectation.tick > tick() && is_judging_end()))) return std::nullopt;
    return describe_undue(*header().game, expectation, tick());
}

std::optional<Failure> Timeline::first_failure(Tick from) const {
    std::optional<Failure> first;
    const auto consider = [&](const std::optional<Failure>& failure, Tick before) {
        if (failure && failure->tick >= from && failure->tick < before) keep_first(first, *failure);
    };
    const Tick next = tick() + kOneTick;
    for (const std::optional<Failure>& failure : broken_) consider(failure, next);
    if (verification_) consider(verification_->failure(), std::min(next, branched_at().value_or(next)));
    return first;
}

std::optional<Failure> Timeline::failure() const { return first_failure({}); }
std::optional<Failure> Timeline::failure_here() const { return first_failure(tick()); }

bool Timeline::is_before_crash() const { return is_crash_repro(spec_) && tick() == stop_of(spec_); }

std::optional<Tick> Timeline::cut_short_at() const {
    if (!spec_.is_truncated()) return std::nullopt;
    return is_crash_repro(spec_) ? stop_of(spec_) : spec_.recording->last_tick;
}

bool Timeline::has_input_to_come() const {
    const auto goes_on = [&](const std::vector<TimedCommand>& commands) {
        return !commands.empty() && commands.back().tick > tick();
    };
    return goes_on(spec_.commands) || goes_on(typed_) || (spec_.bot.decide && bot_until_ > tick());
}

std::optional<Tick> Timeline::branched_at() const {
    return typed_.empty() ? std::nullopt : std::optional(typed_.front().tick);
}

Repro Timeline::so_far() const {
    Repro repro{header(), {}, tick()};
    for (const Entry& entry : commands()) repro.commands.push_back({entry.tick, entry.command});
    if (is_judging_end()) return repro;
    std::erase_if(repro.header.expectations, [&](const Expectation& expectation) {
        return expectation.when == When::end ||
               (expectation.when == When::at_tick && expectation.tick > tick());
    });
    return repro;
}

Header Timeline::saved_game() const {
    const std::span<const Event> events = world().history.recent();
    SavedState state{state_of(world()), {events.begin(), events.end()}, {0, refused()}};
    if (header().start) {
        state.ledger.input = header().start->ledger.input;
        state.commands = header().start->commands;
    }
    for (const auto& [at, command, refusal] : commands()) {
        std::string text = to_string(*header().game, command);
        state.ledger.input = hash_input(state.ledger.input, at, text);
        state.commands.push_back(
            {at, std::move(text), std::string(refusal == Refusal::none ? "" : describe(refusal))});
    }
    std::erase_if(state.commands, [&](const Given& given) { return given.tick <= tick() - kEventMemory; });
    return header().saved_at(std::move(state));
}

}  // namespace redoubt
