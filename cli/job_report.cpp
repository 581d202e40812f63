#include "cli/job_report.hpp"

#include <fmt/format.h>

#include "cli/pool_options.hpp"
#include "core/io/shell.hpp"

namespace redoubt::cli {

void write_death(json::Writer& out, const JobEnd& end) {
    const Verdict verdict = verdict_of(end);
    Verdict::fields(verdict, json::FieldWriter{out});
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
