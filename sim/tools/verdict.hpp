#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/interface/command.hpp"
#include "sim/interface/failure.hpp"
#include "sim/interface/outcome.hpp"

namespace redoubt {

struct JobEnd;

/// One call in the stack of a play that crashed or hung.
struct StackCall {
    std::optional<std::string> function{};
    std::optional<std::string> file{};
    std::optional<int> line{};
    std::string address{};  ///< "MODULE+OFFSET".

    static void fields(auto& self, auto&& field) {
        field("function", self.function);
        field("file", self.file);
        field("line", self.line);
        field("address", self.address);
    }
};

struct FailureDetails {
    std::optional<Tick> tick{};
    std::string message{};
    std::string expectation{};  ///< The one that failed, if any, as a line of a script.
    std::optional<Desync> desync{};
    std::vector<StackCall> stack{};  ///< The innermost call first.
    std::string output{};            ///< The last lines of an attached game that died or hung.

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("message", self.message);
        field("expectation", self.expectation, json::kIfAny);
        field(json::kInline, self.desync);
        field("stack", self.stack, json::kIfAny);
        field("output", self.output, json::kIfAny);
    }
};

/// How the checks of a play came out.
struct Verdict {
    Status status = Status::passed;
    std::optional<FailureDetails> failure{};

    bool passed() const { return status == Status::passed; }

    static void fields(auto& self, auto&& field) {
        field("status", self.status, json::kRequired);
        field("failure", self.failure);
    }
};

/// "desync at tick 60: the message". It must have a failure.
std::string failure_line(const Verdict& verdict);

/// `passed` for a job that returned.
Status status_of(const JobEnd& end);

/// For a job that did not return: how it died, and where.
Verdict verdict_of(const JobEnd& end);

/// The result of a command whose attached game died or hung in the command's own process.
struct FaultResult {
    Diagnostic error;  ///< It tells a reader that the command's other results are missing.
    Verdict verdict;
    std::optional<std::string> repro{};  ///< The replay that was saved.
    std::string rerun{};

    static void fields(auto& self, auto&& field) {
        field("error", self.error);
        field(json::kInline, self.verdict);
        field("repro", self.repro);
        field("rerun", self.rerun, json::kIfAny);
    }
};

/// Where a play stands.
struct PlaySummary {
    std::string game;
    std::string seed;  ///< In decimal, since not every reader of JSON keeps 64 bits.
    Outcome outcome = Outcome::running;
    Tick tick{};
    std::optional<Score> score{};
    std::int64_t refused = 0;   ///< Commands that the rules refused.
    std::int64_t unplayed = 0;  ///< Commands that the play did not reach.
    std::string hash{};
    std::int64_t expectations = 0;

    static void fields(auto& self, auto&& field) {
        field("game", self.game);
        field("seed", self.seed);
        field("outcome", self.outcome);
        field("tick", self.tick);
        field(json::kInline, self.score);
        field("refused", self.refused);
        field("unplayed", self.unplayed);
        field("hash", self.hash);
        field("expectations", self.expectations);
    }
};

/// What the result of every play has.
struct PlayResult {
    PlaySummary summary;
    Verdict verdict;

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.summary);
        field(json::kInline, self.verdict);
    }
};

}  // namespace redoubt
