#pragma once

#include <cstdint>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/verify_options.hpp"
#include "core/io/json_writer.hpp"
#include "sim/legacy/run_spec.hpp"
#include "sim/legacy/watcher.hpp"

namespace redoubt::cli {

/// Notes how a play departs from its recording, if its game or its rules may have changed.
class Changes : public Watcher {
public:
    /// What is done about the recorded outcome.
    enum class Outcomes : std::uint8_t { ignore, report, require };

    /// The spec must outlive this, and have a recording unless outcomes are ignored.
    Changes(const RunSpec& spec, Outcomes outcomes) : spec_(spec), outcomes_(outcomes) {}

    void after_command(const Play& play, const Command& command, Refusal refusal) override;
    Tick on_tick(const Play& play) override;

    /// Writes which parts of the game have changed, how the recording ended, and which of its commands are
    /// refused only now. Nothing if outcomes are ignored.
    void write(json::Writer& out) const;

private:
    struct Refused {
        std::size_t index;  ///< Among the spec's commands.
        Refusal refusal;
    };

    std::vector<Refused> newly_refused() const;

    const RunSpec& spec_;
    Outcomes outcomes_;
    std::vector<Refused> refused_;
};

/// A changed game must end as its recording did, unless the command line allows otherwise.
Changes::Outcomes usual_treatment(const Arguments& arguments, const RunSpec& spec);

}  // namespace redoubt::cli
