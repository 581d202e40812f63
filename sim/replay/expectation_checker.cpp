#include "sim/replay/expectation_checker.hpp"

#include <algorithm>

#include "sim/replay/playthrough.hpp"

namespace redoubt {

ExpectationChecker::ExpectationChecker(const RunSpec& spec) {
    if (spec.is_truncated() && spec.truncation != Truncation::is_the_end)
        known_through_ = spec.recording->complete_through();
    for (const Expectation& expectation : spec.header.expectations) {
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

ExpectationChecker::ExpectationChecker(const RunSpec& spec, Tick now, std::span<const Failure> failures)
    : ExpectationChecker(spec) {
    if (now == spec.header.start_tick()) return;
    failures_.assign(failures.begin(), std::ranges::lower_bound(failures, now, {}, &Failure::tick));
    std::erase_if(timed_, [&](const Expectation* one) { return one->tick < now; });
    std::erase_if(always_, [&](const Expectation* one) {
        return std::ranges::count(failures_, to_string(*one), &Failure::expectation) > 0;
    });
}

Tick ExpectationChecker::check(const Playthrough& play) {
    const Tick now = play.tick();
    if (now > known_through_.value_or(kNever)) return kNever;
    for (; !timed_.empty() && timed_.back()->tick <= now; timed_.pop_back()) {
        if (timed_.back()->tick == now)
            judge_now(*timed_.back(), play);
        else
            fail_never_reached(*timed_.back(), now);
    }
    std::erase_if(always_, [&](const Expectation* expectation) { return !judge_now(*expectation, play); });
    if (play.is_finished() && !known_through_) {
        for (const Expectation* expectation : at_end_) judge_now(*expectation, play);
        for (; !timed_.empty(); timed_.pop_back()) fail_never_reached(*timed_.back(), now);
    }
    if (!always_.empty()) return now + kOneTick;
    return timed_.empty() ? kNever : timed_.back()->tick;
}

bool ExpectationChecker::judge_now(const Expectation& expectation, const Playthrough& play) {
    std::optional<std::string> wrong = judge(expectation, play);
    if (!wrong) return true;
    failures_.push_back({Status::expectation, play.tick(), *std::move(wrong), to_string(expectation)});
    return false;
}

void ExpectationChecker::fail_never_reached(const Expectation& expectation, Tick now) {
    failures_.push_back(
        {Status::expectation, now, describe_never_reached(expectation, now), to_string(expectation)});
}

}  // namespace redoubt
