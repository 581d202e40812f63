#include "sim/replay/playthrough.hpp"

#include <algorithm>
#include <set>

#include "core/debug/zone.hpp"
#include "core/memory/tag.hpp"
#include "sim/interface/event.hpp"
#include "sim/interface/reference_model.hpp"
#include "sim/replay/format/lines.hpp"

namespace redoubt {
namespace {

/// A saved game already holds what its bot did in that tick.
Tick first_bot_tick(const RunSpec& spec) {
    if (!spec.bot.decide) return kNever;
    return spec.header.start ? next_multiple(spec.header.start_tick(), spec.bot.period) : Tick{};
}

std::unique_ptr<Simulation> first_simulation(const RunSpec& spec) {
    const memory::Tag tag("world");
    const ReplayHeader& header = spec.header;
    if (spec.model != nullptr)
        return header.start ? spec.model->resume(*header.game, *header.start->simulation)
                            : spec.model->start(*header.game, header.seed);
    if (header.start && spec.rebuilds_start) return *header.game->adopt(*header.start->simulation);
    return header.start ? header.start->simulation->clone() : header.game->start(header.seed);
}

}  // namespace

Playthrough::Playthrough(RunSpec spec, Journal journal)
    : spec_(std::make_shared<const RunSpec>(std::move(spec))),
      simulation_(first_simulation(*spec_)),
      bot_due_(first_bot_tick(*spec_)),
      expectations_(*spec_) {
    if (journal == Journal::on) header_line_ = std::make_shared<const std::string>(header_line(header()));
    if (const std::optional<SavedGame>& start = header().start) {
        input_hash_ = start->input_hash;
        refused_ = start->refused;
    }
    if (spec_->checks_invariants) simulation_->start_checks();
}

void Playthrough::advance_to(Tick target) {
    while (!is_finished_) {
        give_due_commands();
        if (tick() >= spec_->stop || !simulation_->can_step()) {
            finish();
        } else if (tick() >= target) {
            close_tick();
            return;
        } else {
            step_to(std::min({target, spec_->stop, next_input()}), std::min({target, spec_->stop, bot_due_}));
        }
    }
}

void Playthrough::advance_with_events(Tick target) {
    if (target - kEventMemory >= tick()) advance_to(target - kEventMemory);
    keep_events();
    advance_to(target);
}

void Playthrough::give_due_commands() {
    const std::vector<ScheduledCommand>& commands = spec_->commands;
    const Tick now = tick();
    for (; next_command_ < commands.size() && commands[next_command_].tick <= now; ++next_command_) {
        if (outcome() == Outcome::running) ++commands_played_;
        give(commands[next_command_].command);
    }
    if (bot_due_ == now) ask_bot();
}

void Playthrough::ask_bot() {
    const std::optional<CrashScope> scope = crash_scope();
    bot_due_ += spec_->bot.period;
    for (int given = 0; given < spec_->bot.most_commands_per_tick && outcome() == Outcome::running; ++given) {
        const std::optional<GameCommand> command = spec_->bot.decide(*simulation_, given);
        if (!command) return;
        give(*command);
    }
}

Tick Playthrough::next_input() const {
    const bool has_more = next_command_ < spec_->commands.size();
    return std::min(bot_due_, has_more ? spec_->commands[next_command_].tick : kNever);
}

std::optional<CommandRefusal> Playthrough::give(const GameCommand& command) {
    REDOUBT_ASSERT(!is_finished_);
    if (outcome() != Outcome::running) return CommandRefusal{"the game is over"};

    const std::optional<CrashScope> scope = crash_scope();
    const memory::Tag tag("commands");
    verifier_.before_command(*this);
    REDOUBT_ZONE("commands");
    ++commands_given_;
    if (header_line_) {
        const std::string line = command_line(tick(), command.text);
        command_lines_ += line;
        input_hash_ = hash_input(input_hash_, tick(), command.text);
        for (const Subscription& each : observers_) each.observer->before_command(line);
    }

    std::optional<CommandRefusal> refusal = simulation_->apply(command);
    if (refusal) ++refused_;
    if (remembered_) {
        remembered_->erase(remembered_->begin(), remembered_->end() - std::ssize(recent_commands()));
        remembered_->push_back({tick(), command.text, std::string(refusal ? refusal->reason : "")});
    }
    for (const Subscription& each : observers_) each.observer->after_command(*this, command, refusal);
    return refusal;
}

void Playthrough::step_to(Tick target, Tick horizon) {
    REDOUBT_ASSERT(!is_finished_);
    const std::optional<CrashScope> scope = crash_scope();
    while (tick() < target && simulation_->can_step()) {
        close_tick();
        Tick next = std::min(target, checks_due_);
        for (const Subscription& each : observers_) next = std::min(next, each.due);
        simulation_->prepare(forecast(target, horizon));
        simulation_->step(next - tick());
    }
}

Forecast Playthrough::forecast(Tick target, Tick horizon) const {
    Forecast coming{.until = std::min(horizon, expectations_due_)};
    if (target < horizon) coming.commands = std::span(spec_->commands).subspan(next_command_);
    for (const Subscription& each : observers_)
        coming.until =
            std::min({coming.until, each.due, each.observer->must_see_commands_first() ? target : kNever});
    // What a play that has failed will ask for is not worth foreseeing.
    if (broken_invariant_ || !verifier_.desyncs().empty()) coming.until = tick();
    coming.until = std::min(coming.until, verifier_.next_state_tick(*this));
    if (spec_->compares_hashes && spec_->recording->hash_period() > Tick{})
        coming.hash_period = spec_->recording->hash_period();
    coming.checks_invariants = spec_->checks_invariants;
    if (coming.checks_invariants) coming.hash_period = kOneTick;
    return coming;
}

Hash Playthrough::hash() const {
    const std::optional<CrashScope> scope = crash_scope();
    return simulation_->hash().whole();
}

void Playthrough::close_tick() {
    const std::optional<CrashScope> scope = crash_scope();
    const Tick now = tick();
    if (checks_due_ <= now) checks_due_ = run_checks();
    for (Subscription& each : observers_) {
        if (each.due <= now) each.due = each.observer->on_tick(*this);
        REDOUBT_ASSERT(each.due > now);
    }
}

void Playthrough::finish() {
    REDOUBT_ASSERT(!is_finished_);
    const std::optional<CrashScope> scope = crash_scope();
    is_finished_ = true;
    run_checks();
    for (const Subscription& each : observers_) each.observer->on_tick(*this);
}

Tick Playthrough::run_checks() {
    expectations_due_ = expectations_.check(*this);
    const Tick due = std::min(expectations_due_, verifier_.check(*this));
    if (!spec_->checks_invariants || broken_invariant_) return due;
    if (std::optional<std::string> flaw = simulation_->check())
        broken_invariant_ = {Status::invariant, tick(), *std::move(flaw)};
    return tick() + kOneTick;
}

void Playthrough::keep_events() {
    if (remembered_) return;
    simulation_->keep_events();
    remembered_.emplace();
    if (header().start && tick() == header().start_tick()) remembered_ = header().start->commands;
}

void Playthrough::reopen_tick() {
    REDOUBT_ASSERT(!spec_->compares_hashes && !spec_->checks_invariants);
    is_finished_ = false;
    checks_due_ = tick();
    expectations_ = ExpectationChecker(*spec_, tick(), expectations_.failures());
}

void Playthrough::change_spec(RunSpec spec) {
    if (header_line_ && spec.header.expectations.size() != header().expectations.size())
        header_line_ = std::make_shared<const std::string>(header_line(spec.header));
    spec_ = std::make_shared<const RunSpec>(std::move(spec));
    reopen_tick();
}

void Playthrough::take_spec_of(const Playthrough& other) {
    header_line_ = other.header_line_;
    spec_ = other.spec_;
    reopen_tick();
}

std::size_t Playthrough::unplayed() const {
    // Those that an update kept aside join the spec only when its hashes are forgotten.
    const bool has_more = spec_->compares_hashes && spec_->recording->ending;
    return spec_->commands.size() - commands_played_ +
           (has_more ? spec_->recording->ending->unplayed.size() : 0);
}

std::span<const GivenCommand> Playthrough::recent_commands() const {
    if (!remembered_) return {};
    return {std::ranges::upper_bound(*remembered_, tick() - kEventMemory, {}, &GivenCommand::tick),
            remembered_->end()};
}

std::string Playthrough::journal() const {
    REDOUBT_ASSERT(header_line_ != nullptr);
    return *header_line_ + command_lines_;
}

std::optional<CrashScope> Playthrough::crash_scope() const {
    if (!header_line_) return std::nullopt;
    return std::optional<CrashScope>(std::in_place, command_lines_, simulation_->tick(), *header_line_);
}

ReplayHeader Playthrough::saved_game() const {
    const std::span<const GivenCommand> commands = recent_commands();
    return header().saved_at(
        {simulation_->clone(), input_hash_, refused_, {commands.begin(), commands.end()}});
}

std::vector<Failure> Playthrough::failures() const {
    // A multiset keeps the failures of one tick in the order in which they were found.
    std::multiset<Failure, decltype(&counts_before)> all(counts_before);
    all.insert(expectations_.failures().begin(), expectations_.failures().end());
    all.insert(verifier_.desyncs().begin(), verifier_.desyncs().end());
    if (const std::optional<Failure> broken =
            broken_invariant_ ? broken_invariant_ : simulation_->noticed_flaw())
        all.insert(*broken);
    if (std::optional<Failure> ending = check_ending(*this)) all.insert(*std::move(ending));
    return {all.begin(), all.end()};
}

std::optional<Failure> Playthrough::failure() const {
    std::vector<Failure> all = failures();
    return all.empty() ? std::nullopt : std::optional(std::move(all.front()));
}

}  // namespace redoubt
