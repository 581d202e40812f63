#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/io/json_fields.hpp"
#include "sim/interface/time.hpp"

namespace redoubt::attach {

inline constexpr int kProtocolVersion = 1;

/// What an argument of a command may be. Exactly one of these is set.
struct ArgumentForm {
    std::optional<std::array<std::int64_t, 2>> integer{};  ///< The lowest and the highest.
    std::optional<std::array<double, 2>> number{};
    std::vector<std::string> one_of{};
    std::string id_of{};  ///< The name of a list of entities.
};

struct CommandForm {
    std::string name{};
    std::vector<ArgumentForm> args{};
    std::string usage{};  ///< Its arguments, such as "0..15 ice|fire".
};

/// The optional requests that a simulation answers.
struct Abilities {
    static constexpr std::array<std::string_view, 7> kNames{"reuse", "save", "check", "events",
                                                            "draw",  "bot",  "zones"};

    bool reuse = false;
    bool save = false;
    bool check = false;
    bool events = false;
    bool draw = false;
    bool bot = false;
    bool zones = false;
};

/// A simulation's answer to `describe`.
struct Description {
    std::string name{};
    std::string rules{};
    Abilities can{};
    TickRate tick_rate{};
    std::optional<std::array<double, 2>> size{};  ///< Both are above zero.
    std::vector<CommandForm> commands{};
    std::vector<std::string> bots{};
    Tick bot_every = kOneTick;
    std::vector<std::string> files{};  ///< Patterns. With none, play depends on every file.

    /// The words in `can` that this build does not know.
    std::vector<std::string> unknown_abilities{};
};

/// It is usable only if the cursor has no error afterwards.
Description read_description(const json::Cursor& in);

}  // namespace redoubt::attach
