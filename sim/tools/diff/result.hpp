#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/interface/command.hpp"
#include "sim/interface/failure.hpp"
#include "sim/interface/state.hpp"

namespace redoubt {

/// The first of the fields in which two states differ.
struct StateDiff {
    static constexpr std::size_t kMostDifferences = 1000;

    std::vector<Difference> differences{};
    bool has_more = false;

    static StateDiff between(const GameState& a, const GameState& b) {
        StateDiff diff{redoubt::differences(a, b, kMostDifferences + 1)};
        diff.has_more = diff.differences.size() > kMostDifferences;
        if (diff.has_more) diff.differences.pop_back();
        return diff;
    }

    static void fields(auto& self, auto&& field) {
        field("fields", self.differences);
        field("more_fields", self.has_more);
    }
};

/// Where one play stopped being like another.
struct Divergence {
    /// `desync` if their states differ, `truncated` if only one has ended, and `passed` if they never differ.
    Status status = Status::passed;
    std::optional<Tick> tick{};
    std::string message{};

    static void fields(auto& self, auto&& field) {
        field("status", self.status);
        field("tick", self.tick);
        field("message", self.message, json::kIfAny);
    }
};

/// A command that only one of two plays was given at that place in its tick.
struct UnmatchedCommand {
    std::string only_in{};  ///< "a" or "b".
    GivenCommand command{};

    static void fields(auto& self, auto&& field) {
        field("only_in", self.only_in);
        field(json::kInline, self.command);
    }
};

/// How two plays compare, up to the first tick in which they differ.
struct DiffResult {
    static constexpr std::size_t kMostCommands = 100;

    std::string a{};  ///< The names of the two.
    std::string b{};
    Tick from{};  ///< The first tick that both have.
    Tick to{};    ///< The last that was compared.
    bool same_game = true;
    Divergence divergence{};
    StateDiff state{};
    std::int64_t differing_commands = 0;
    std::vector<UnmatchedCommand> commands{};  ///< The latest of those, which are the likeliest cause.
    std::vector<std::string> pictures{};

    static void fields(auto& self, auto&& field) {
        field("a", self.a);
        field("b", self.b);
        field("from", self.from);
        field("to", self.to);
        field("same_game", self.same_game);
        field(json::kInline, self.divergence);
        field(json::kInline, self.state);
        field("differing_commands", self.differing_commands);
        field("commands", self.commands);
        field("pictures", self.pictures);
    }
};

}  // namespace redoubt
