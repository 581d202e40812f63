#include "sim/legacy/expectation_checker.hpp"

#include <algorithm>
#include <functional>

#include "sim/legacy/play.hpp"

namespace redoubt::inline legacy {

ExpectationChecker::ExpectationChecker(std::span<const Expectation> expectations,
                                       std::optional<Tick> known_through)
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

Tick ExpectationChecker::on_tick(const Play& play) {
    if (play.tick() > known_through_.value_or(kNever)) return kNever;
    for (; !timed_.empty() && timed_.back()->tick <= play.tick(); timed_.pop_back()) {
        if (timed_.back()->tick == play.tick())
            judge_now(*timed_.back(), play);
        else
            fail_undue(*timed_.back(), play);
    }
    std::erase_if(always_, [&](const Expectation* expectation) { return !judge_now(*expectation, play); });
    if (play.is_finished() && !known_through_) {
        for (const Expectation* expectation : at_end_) judge_now(*expectation, play);
        for (; !timed_.empty(); timed_.pop_back()) fail_undue(*timed_.back(), play);
    }

    if (!always_.empty()) return play.tick() + kOneTick;
    return timed_.empty() ? kNever : timed_.back()->tick;
}

bool ExpectationChecker::judge_now(const Expectation& expectation, const Play& play) {
    const std::optional<std::string> wrong = judge(expectation, play.world(), play.ledger().refused);
    if (wrong) fail(expectation, play, *wrong);
    return !wrong;
}

void ExpectationChecker::fail_undue(const Expectation& expectation, const Play& play) {
    fail(expectation, play, describe_undue(*play.header().game, expectation, play.tick()));
}

void ExpectationChecker::fail(const Expectation& expectation, const Play& play, std::string message) {
    Failure failure{Status::expectation, play.tick(), std::move(message)};
    failure.expectation = to_string(*play.header().game, expectation);
    if (failure_)
        later_failures_.push_back(std::move(failure));
    else
        failure_ = std::move(failure);
}

}  // namespace redoubt::inline legacy
