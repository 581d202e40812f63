#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/replay/format/header.hpp"
#include "sim/replay/format/recorded_lines.hpp"

namespace redoubt {

/// For all lines but the header, a snapshot and the end, which grow with the game.
inline constexpr std::size_t kMaxReplayLineBytes = std::size_t{1} << 20;

/// What a recording's last line says. That of a field log may leave out all but the tick.
struct Ending {
    Tick tick{};
    std::string outcome{};            ///< An edited file may say anything.
    std::optional<double> home_hp{};  ///< If its game has a score.
    std::string hash{};
    std::optional<std::int64_t> checkpoints{};

    /// The commands that an update kept although the changed game ended before them.
    std::vector<ScheduledCommand> unplayed{};

    /// Whether it says that the game was over, and not only the recording.
    bool is_game_over() const { return !outcome.empty() && outcome != to_string(Outcome::running); }

    /// The part that a result shows.
    static void fields(auto& self, auto&& field) {
        field("outcome", self.outcome);
        field("tick", self.tick);
        field("home_hp", self.home_hp, json::kIfAny);
        field("hash", self.hash);
    }
};

/// A replay file, read but not yet played.
struct Replay {
    ReplayHeader header;
    std::vector<ScheduledCommand> commands{};
    RecordedLines<Checkpoint> checkpoints{};
    RecordedLines<SnapshotLine> snapshots{};
    RecordedLines<StateLine> states{};           ///< Those that have any key.
    RecordedLines<ForeignLine> foreign_lines{};  ///< An update keeps them.
    std::optional<Ending> ending{};              ///< None if it is truncated.
    std::optional<Tick> crash_tick{};            ///< If the crash handler wrote it.
    Tick last_tick{};                            ///< Of its last line.
    std::optional<Tick> last_checkpoint_tick{};
    bool has_state_values = false;
    bool has_foreign_keys = false;  ///< On a line of ours other than the header.
    Position last_line{};
    std::shared_ptr<const ChunkIndex> chunks{};

    /// A crash handler saves only the header and the commands, so no checkpoint is due in what it writes.
    bool is_crash_repro() const { return crash_tick && !ending; }

    bool is_only_a_header() const { return commands.empty() && !has_checkpoints() && !crash_tick && !ending; }

    /// Of either kind: hashes, or a state line.
    bool has_checkpoints() const { return !checkpoints.empty() || has_state_values; }

    /// The ticks between the hashes that are due. Zero if none are.
    Tick hash_period() const { return header.is_field_log ? Tick{} : header.checkpoint_every; }

    /// Only Redoubt writes hashes, and it always writes the whole end line too.
    bool needs_whole_ending() const { return !header.is_field_log || last_checkpoint_tick; }

    bool has_outcome() const { return ending && (needs_whole_ending() || !ending->outcome.empty()); }

    /// Whether a play that goes wrong can differ from it in more than its length.
    bool has_anything_to_compare() const {
        return has_checkpoints() || has_outcome() || (ending && (ending->home_hp || !ending->hash.empty()));
    }

    /// The last tick whose commands are sure to be all there.
    Tick complete_through() const;

    /// The state in a snapshot, unless that is damaged.
    std::optional<GameState> read(const SnapshotLine& snapshot) const;
};

/// Reads a replay or a saved game. A torn last line is dropped, and unknown keys and lines are skipped.
Result<Replay> parse_replay(const ReplayFile& file, const Ruleset& rules,
                            OtherRules other_rules = OtherRules::refuse,
                            const GameSupplier& supply_game = {});
Result<Replay> read_replay(const std::string& path, const Ruleset& rules,
                           OtherRules other_rules = OtherRules::refuse, const GameSupplier& supply_game = {});

}  // namespace redoubt
