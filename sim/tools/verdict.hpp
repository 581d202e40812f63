#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/interface/failure.hpp"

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

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("message", self.message);
        field("expectation", self.expectation, json::kIfAny);
        field(json::kInline, self.desync);
        field("stack", self.stack, json::kIfAny);
    }
};

/// How the checks of a play came out.
struct Verdict {
    Status status = Status::passed;
    std::optional<FailureDetails> failure{};

    bool passed() const { return status == Status::passed; }

    static void fields(auto& self, auto&& field) {
        field("status", self.status);
        field("failure", self.failure);
    }
};

/// `passed` for a job that returned.
Status status_of(const JobEnd& end);

/// For a job that did not return: how it died, and where.
Verdict verdict_of(const JobEnd& end);

}  // namespace redoubt
