#include "sim/tools/verdict.hpp"

#include <fmt/format.h>

#include "core/process/pool.hpp"

namespace redoubt {
namespace {

StackCall call_at(const StackFrame& frame, const SourcePlace& place) {
    StackCall call{
        .address = fmt::format("{}+{:#x}", frame.module.substr(frame.module.rfind('/') + 1), frame.offset)};
    if (!place.function.empty()) call.function = place.function;
    if (!place.file.empty()) call.file = place.file;
    if (place.line > 0) call.line = place.line;
    return call;
}

/// Down to where the worker took the job.
std::vector<StackCall> calls_of(std::span<const StackFrame> stack) {
    const std::vector<SourcePlace> unknown(1);
    std::vector<StackCall> calls;
    for (const StackFrame& frame : stack) {
        for (const SourcePlace& place : frame.places.empty() ? unknown : frame.places) {
            const bool is_in_pool = place.file.starts_with("core/process/");
            if (is_in_pool && &frame != stack.data()) return calls;
            if (!is_in_pool) calls.push_back(call_at(frame, place));
        }
    }
    return calls;
}

}  // namespace

std::string failure_line(const Verdict& verdict) {
    return fmt::format("{} at tick {}: {}", to_string(verdict.status),
                       verdict.failure->tick.value_or(Tick{}).raw, verdict.failure->message);
}

Status status_of(const JobEnd& end) {
    constexpr std::array kByJobStatus{Status::passed, Status::crash, Status::timeout, Status::out_of_memory,
                                      Status::skipped};
    return kByJobStatus[static_cast<std::size_t>(end.status)];
}

Verdict verdict_of(const JobEnd& end) {
    return {status_of(end),
            FailureDetails{
                .tick = end.tick, .message = end.text, .stack = calls_of(end.stack), .output = end.output}};
}

}  // namespace redoubt
