#include "cli/pool/report.hpp"

#include <fmt/format.h>

#include "cli/pool/limits.hpp"
#include "core/io/shell.hpp"

namespace redoubt::cli {
namespace {

void write_call(json::Writer& out, const StackFrame& frame, const SourcePlace& place) {
    const auto write_known = [&](std::string_view key, const std::string& text) {
        text.empty() ? out.key(key).null() : out.member(key, text);
    };
    write_known("function", place.function);
    write_known("file", place.file);
    place.line > 0 ? out.member("line", place.line) : out.key("line").null();
    out.member("address",
               fmt::format("{}+{:#x}", frame.module.substr(frame.module.rfind('/') + 1), frame.offset));
}

/// Down to where the worker took the job.
void write_stack(json::Writer& out, std::span<const StackFrame> stack) {
    const std::vector<SourcePlace> unknown(1);
    for (const StackFrame& frame : stack) {
        for (const SourcePlace& place : frame.places.empty() ? unknown : frame.places) {
            if (place.file.starts_with("cli/pool/") && &frame != stack.data()) return;
            if (!place.file.starts_with("cli/pool/")) out.object([&] { write_call(out, frame, place); });
        }
    }
}

}  // namespace

void write_death(json::Writer& out, const JobEnd& end) {
    out.member("status", to_string(end.status));
    out.key("failure").object([&] {
        end.tick ? out.member("tick", end.tick->raw) : out.key("tick").null();
        out.member("message", end.text);
        if (!end.stack.empty()) out.key("stack").array([&] { write_stack(out, end.stack); });
    });
}

std::vector<std::string> rerun_words(const std::string& path, Status status, bool has_stack,
                                     const Arguments& arguments) {
    const bool was_killed = status == Status::crash && !has_stack;
    const bool needs_limits = status == Status::timeout || status == Status::out_of_memory || was_killed;
    std::vector<std::string> words{"redoubt", needs_limits ? "batch" : "replay", as_operand(path)};
    if (needs_limits) arguments.spell(std::array{kTimeout, kMemoryLimit}, words);
    return words;
}

}  // namespace redoubt::cli
