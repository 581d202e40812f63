#pragma once

#include <cstdint>
#include <vector>

#include "core/io/json_writer.hpp"
#include "sim/replay/plan.hpp"
#include "sim/replay/watcher.hpp"

namespace redoubt::cli {

/// Notes how a play departs from its recording, if its game or its rules may have changed.
class Changes : public Watcher {
public:
    /// What is done about the recorded outcome.
    enum class Outcomes : std::uint8_t { ignore, report, require };

    /// The plan must have a recording, and outlive this.
    Changes(const Plan& plan, Outcomes outcomes) : plan_(plan), outcomes_(outcomes) {}

    void after_command(const Play& play, const Command& command, Refusal refusal) override;
    Tick on_tick(const Play& play) override;

    /// Writes which parts of the game have changed, how the recording ended, and which of its commands are
    /// refused only now. Nothing if outcomes are ignored.
    void write(json::Writer& out) const;

private:
    struct Refused {
        std::size_t index;  ///< Among the plan's commands.
        Refusal refusal;
    };

    std::vector<Refused> newly_refused() const;

    const Plan& plan_;
    Outcomes outcomes_;
    std::vector<Refused> refused_;
};

}  // namespace redoubt::cli
