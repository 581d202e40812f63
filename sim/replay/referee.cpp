#include "sim/replay/referee.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "sim/replay/play.hpp"
#include "sim/rules/flaws.hpp"

namespace redoubt {

Referee::Referee(std::span<const Expectation> expectations, std::optional<Tick> known_through)
    : known_through_(known_through) {
    for (const Expectation& expectation : expectations) {
        switch (expectation.when) {
            case Expectation::When::at_tick: timed_.push_back(&expectation); break;
            case Expectation::When::always: always_.push_back(&expectation); break;
            case Expectation::When::end: at_end_.push_back(&expectation); break;
        }
    }
    // They point into one array, so within a tick their addresses are the order of their lines.
    std::ranges::sort(timed_, std::greater{},
                      [](const Expectation* one) { return std::pair(one->tick.raw, one); });
}

Tick Referee::on_tick(const Play& play) {
    if (play.tick() > known_through_.value_or(kNever)) return kNever;
    for (; !timed_.empty() && timed_.back()->tick <= play.tick(); timed_.pop_back()) {
        if (timed_.back()->tick == play.tick())
            judge_now(*timed_.back(), play);
        else
            fail_undue(*timed_.back(), play);
    }
    for (const Expectation* expectation : always_) judge_now(*expectation, play);
    if (play.is_finished() && !known_through_) {
        for (const Expectation* expectation : at_end_) judge_now(*expectation, play);
        if (!timed_.empty()) fail_undue(*timed_.back(), play);
    }

    // Only the first failure counts, so after one there is nothing left to look for.
    if (failure_) return kNever;
    if (!always_.empty()) return play.tick() + kOneTick;
    return timed_.empty() ? kNever : timed_.back()->tick;
}

void Referee::judge_now(const Expectation& expectation, const Play& play) {
    if (failure_) return;
    if (std::optional<std::string> wrong = judge(expectation, play.world(), play.ledger().refused))
        failure_ = {Status::expectation, play.tick(), *std::move(wrong)};
}

void Referee::fail_undue(const Expectation& expectation, const Play& play) {
    const char* verb = expectation.tick < play.tick() ? "starts" : "ended";
    keep_first(failure_, {Status::expectation, play.tick(),
                          fmt::format("'{}' never came due: the play {} at tick {}",
                                      to_string(*play.header().game, expectation), verb, play.tick().raw)});
}

Tick InvariantChecker::on_tick(const Play& play) {
    if (failure_) return kNever;
    if (std::optional<std::string> flaw = find_flaw(*play.header().game, state_of(play.world())))
        failure_ = {Status::invariant, play.tick(), *std::move(flaw)};
    return play.tick() + kOneTick;
}

}  // namespace redoubt
