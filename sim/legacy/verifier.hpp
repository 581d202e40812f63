#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "sim/legacy/format/recording.hpp"
#include "sim/legacy/watcher.hpp"

namespace redoubt::inline legacy {

/// Compares a play with its recording. Every checkpoint that is due must be there and match, no other may be,
/// and the end line must agree, so it cannot pass by accident.
class Verifier : public Watcher {
public:
    /// The recording must outlive it.
    explicit Verifier(const Recording& recording) : recording_(recording) {}

    Tick on_tick(const Play& play) override;

    /// How many checkpoints it has compared.
    std::int64_t checked() const { return checked_; }

private:
    void check_length(const Play& play);
    void check_checkpoint(const Play& play);
    void compare(const Play& play, const Checkpoint& recorded);
    void check_ending(const Play& play, const Ending& ending);
    void refuse_strays(Tick before);
    void desync(Tick tick, std::string message, std::vector<std::string_view> sections = {});

    /// Lists the fields of a desync if a snapshot is due. Returns the tick of the one that it waits for.
    Tick explain(const Play& play);

    const Recording& recording_;
    std::size_t next_ = 0;  ///< Among the checkpoints.
    std::int64_t checked_ = 0;
    std::optional<Tick> last_good_;
};

}  // namespace redoubt::inline legacy
