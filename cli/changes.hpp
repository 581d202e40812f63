#pragma once

#include <vector>

#include "core/io/json_writer.hpp"
#include "sim/replay/plan.hpp"
#include "sim/replay/watcher.hpp"

namespace redoubt::cli {

/// Notes how a play departs from its recording, if its game or its rules may have changed.
class Changes : public Watcher {
public:
    /// The plan must have a recording, and outlive this. With `fails_on_flip`, another outcome is a failure.
    Changes(const Plan& plan, bool fails_on_flip) : plan_(plan), fails_on_flip_(fails_on_flip) {}

    void after_command(const Play& play, const Command& command, Refusal refusal) override;
    Tick on_tick(const Play& play) override;

    /// Writes how the recording ended, and which of its commands are refused only now.
    /// Nothing if hashes were compared.
    void write(json::Writer& out) const;

private:
    struct Refused {
        std::size_t index;  ///< Among the plan's commands.
        Refusal refusal;
    };

    bool has_comparison() const { return !plan_.compares_hashes && plan_.recording->ending; }
    std::vector<Refused> newly_refused() const;

    const Plan& plan_;
    bool fails_on_flip_;
    std::vector<Refused> refused_;
};

}  // namespace redoubt::cli
