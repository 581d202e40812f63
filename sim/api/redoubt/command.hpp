#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace redoubt::api {

/// The only way to change a world: a line of a script, without its time.
struct Command {
    std::string text;  ///< Any command will do, as in `Command{"give coins 500"}`.

    static Command place(std::string_view tower_kind, int x, int y);
    static Command upgrade(std::string_view tower_kind);

    /// Each is -1, 0 or 1, with y down. It is held until the next.
    static Command move(int dx, int dy);

    static Command flash() { return {"flash"}; }
    static Command impact() { return {"impact"}; }

    bool operator==(const Command&) const = default;
};

/// What would come of a command.
struct Quote {
    bool accepted = false;
    std::int64_t price = 0;  ///< In coins, also if it is refused. 0 if there is no such purchase.
    std::string code{};      ///< A stable name for why it is refused, such as "too-few-coins".
    std::string reason{};    ///< The same in words.
};

}  // namespace redoubt::api
