#pragma once

#include "core/process/pool.hpp"
#include "sim/replay/run_spec.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/shrink/shrink.hpp"

namespace redoubt {

/// The failures of one cause.
struct FuzzFinding {
    std::string file{};
    bool is_new = true;      ///< False if the file of an earlier campaign still shows it.
    std::int64_t count = 0;  ///< Of games.
    std::string seed{};      ///< Of the first such game, which is the one that is shrunk.
    ShrunkPlay shrunk{};

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field("new", self.is_new);
        field("count", self.count);
        field("seed", self.seed);
        field(json::kInline, self.shrunk);
        field(json::kInline, self.shrunk.size);
        field("script", self.shrunk.script);
        field("rerun", self.shrunk.rerun);
    }
};

struct FuzzResult {
    std::string game{};
    std::string seed{};  ///< Of the first game.
    std::int64_t runs = 0;
    Tick ticks{};
    std::int64_t commands = 0;
    std::int64_t refused = 0;
    std::vector<FuzzFinding> findings{};  ///< By cause.
    bool interrupted = false;

    static void fields(auto& self, auto&& field) {
        field("game", self.game);
        field("seed", self.seed);
        field("runs", self.runs);
        field("ticks", self.ticks);
        field("commands", self.commands);
        field("refused", self.refused);
        field("findings", self.findings);
        field("interrupted", self.interrupted);
    }
};

struct FuzzOptions {
    PlayOptions play{};  ///< Its seed is the first game's. Without a stop, each game lasts three minutes.
    std::int64_t runs = 200;
    std::optional<std::int64_t> time_ms{};  ///< No game starts after this.
    bool allows_cheats = true;
    std::string folder{};  ///< For the findings.
    PoolLimits limits{};
    std::vector<std::string> limit_words{};  ///< The flags that give those limits again.
    std::vector<std::string> sim_words{};    ///< The one that names an attached game.
};

/// Plays random games. Each new cause of failure is saved as soon as it is found, and then shrunk.
Result<FuzzResult> fuzz_game(const FuzzOptions& options, ToolContext& context);

}  // namespace redoubt
