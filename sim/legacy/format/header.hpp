#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/json.hpp"
#include "sim/interface/overrides.hpp"
#include "sim/legacy/hash.hpp"
#include "sim/legacy/language/expectation.hpp"
#include "sim/village/rules/event.hpp"

namespace redoubt::inline legacy {

inline constexpr std::string_view kReplayFormat = "redoubt-replay";
inline constexpr int kReplayVersion = 1;

/// The code of the error for a later format or unknown rules. Any other makes a file unreadable.
inline constexpr std::string_view kUnsupportedCode = "unsupported-replay";

/// What a play knows of its own input. A refused command changes nothing, so this is no part of the state.
struct Ledger {
    Hash input = 0;
    std::int64_t refused = 0;
};

/// A command that a play was given, remembered for as long as an event is, so that a picture can show it.
struct Given {
    Tick tick;
    std::string text;
    std::string refusal;  ///< The reason, if it was refused.
};

/// All that a play needs to go on from the middle, and to look as it did.
struct SavedState {
    State state;
    std::vector<Event> events;
    Ledger ledger;
    std::vector<Given> commands{};
};

/// The first line of a replay: all of a play but its commands.
struct Header {
    std::shared_ptr<const Game> game{};
    std::uint64_t seed = 0;
    std::shared_ptr<const SavedState> start{};  ///< Null for a new game.
    std::vector<Expectation> expectations{};
    Tick checkpoint_every{60};
    Tick snapshot_every{600};  ///< Zero for none.

    /// A saved game is a header with a start, and no play follows it.
    bool is_saved_game = false;

    // These only describe it.
    std::string rules{kRulesName};
    std::string name{};
    IgnoredKeys ignored{};
    std::string bot{};
    std::string build{};
    std::map<std::string, std::string> meta{};
    /// Keys of other tools, with their JSON, which an update keeps.
    std::map<std::string, std::string> foreign{};

    Tick start_tick() const { return start ? start->state.globals.tick : Tick{}; }

    /// The world at its start, before any command.
    World first_world() const;

    /// This play as a saved game, at that state.
    Header saved_at(SavedState state) const;

    /// The header of a play that goes on from this saved game.
    Header resumed() const {
        return {.game = game, .seed = seed, .start = start, .name = name, .ignored = ignored};
    }
};

/// The header's line, with its end. It names today's rules and this build.
std::string header_line(const Header& header);

/// Whether a file recorded under other rules may be read, to be played under today's.
enum class OtherRules : bool { refuse, accept };

/// `text` is what `line` was parsed from, with no white space around it.
Result<Header> read_header(json::Value line, std::string_view text, OtherRules other_rules);

}  // namespace redoubt::inline legacy
