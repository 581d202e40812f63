#pragma once

#include <span>
#include <vector>

#include "sim/legacy/language/expectation.hpp"
#include "sim/legacy/watcher.hpp"

namespace redoubt::inline legacy {

/// Judges a play's expectations. Each fails at most once.
class ExpectationChecker : public Watcher {
public:
    /// With `known_through`, input after that tick may be missing, so nothing later is judged.
    explicit ExpectationChecker(std::span<const Expectation> expectations,
                                std::optional<Tick> known_through = std::nullopt);

    Tick on_tick(const Play& play) override;

private:
    /// Returns whether it holds.
    bool judge_now(const Expectation& expectation, const Play& play);
    void fail(const Expectation& expectation, const Play& play, std::string message);
    void fail_undue(const Expectation& expectation, const Play& play);

    std::vector<const Expectation*> timed_;  ///< Those still to come, the next one last.
    std::vector<const Expectation*> always_;
    std::vector<const Expectation*> at_end_;
    std::optional<Tick> known_through_;
};

}  // namespace redoubt::inline legacy
