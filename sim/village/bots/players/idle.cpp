#include "sim/village/bots/kinds.hpp"

namespace redoubt {

BotKind idle_bot() {
    return {"idle", 0, "Does nothing", [](const Game& /*game*/, std::uint64_t /*seed*/) { return Bot{}; }};
}

}  // namespace redoubt
