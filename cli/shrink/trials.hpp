#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/arguments.hpp"
#include "core/io/json_writer.hpp"
#include "core/process/pool.hpp"
#include "sim/analysis/repro.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {

/// Finds out, in a worker, whether a play fails. It returns a JSON object with the `status` and `failure` of
/// a result, and a `mark` that tells failures apart whose messages differ only in numbers.
using Trial = std::function<std::string(const Repro& repro)>;

struct OwnChecks {
    bool invariants = false;
    bool stops_at_failure = true;
};

/// Plays in this build, and adds the `tick` reached and the numbers of `commands` and `refused`. The pool's
/// timeout applies to each second of play, so only a hang is a timeout.
Trial own_trial(OwnChecks checks);

/// Fails where another build's hashes differ from ours. Files go into `folder`.
Trial trial_against(std::string program, std::string folder);

/// Runs a shell command on the play's file. Its exit code is the mark of a failure, whatever it is.
Trial users_trial(std::string command, std::string folder);

/// Puts the file where the command has {}, or else at its end.
std::string command_for(std::string command, const std::string& path);

/// How a trial came out.
struct Symptom {
    static constexpr std::string_view kTestMessage = "the test exits with ";

    Status status = Status::passed;
    Tick tick{};  ///< Of the failure, or else the play's last.
    std::string message{};
    std::string cause{};  ///< With `mark`, equal for the same failure.
    std::string mark{};
    std::string result{};

    static Symptom of(const JobEnd& end, Tick stop);

    bool is_like(const Symptom& other) const { return cause == other.cause && mark == other.mark; }

    /// Whether the process does not survive it.
    bool is_fatal() const {
        return status == Status::crash || status == Status::timeout || status == Status::out_of_memory;
    }

    /// Whether it is the exit code of a user's test, which sees the whole file.
    bool is_of_test() const { return message.starts_with(kTestMessage); }

    /// Whether the trial got as far as playing.
    bool was_played() const {
        return status != Status::skipped && status != Status::unreadable && status != Status::unsupported;
    }

    /// The command that shows it again on a replay.
    std::string rerun_command(const std::string& path, const Arguments& arguments) const;

    /// Writes `status`, `cause` and `failure`.
    void write(json::Writer& out) const;
};

Result<Symptom> try_once(Pool& pool, const Trial& trial, const Repro& repro);

}  // namespace redoubt::cli
