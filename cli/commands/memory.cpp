#include "cli/gate/gate.hpp"
#include "cli/legacy/skins.hpp"
#include "cli/memory/result.hpp"
#include "cli/pool_options.hpp"
#include "report/gate/forms.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kMaxBytes{"--max-bytes", "SIZE", "Fail if a play's peak is above this, such as 64M"};

std::vector<OptionGroup> play_groups() {
    std::vector<OptionGroup> groups = subject_options();
    groups.insert(groups.begin(), {"Options", {kPlays}});
    return groups;
}

struct Job {
    std::vector<Subject> subjects{};
    std::optional<std::int64_t> max_bytes{};
    bool sees_heap = tracker_sees_heap();
};

Measurement measure(const Job& job) {
    // Naming stacks maps much of the program, which must not show in a later play's resident size.
    std::vector<MemoryUseOfPlay> uses;
    uses.reserve(job.subjects.size());
    for (const Subject& subject : job.subjects) uses.push_back(measure_memory(subject));

    bool is_ok = true;
    std::string plays;
    json::Writer list(plays);
    list.array([&] {
        for (const MemoryUseOfPlay& use : uses)
            list.object([&] { is_ok = write_memory_use(list, use, job.max_bytes) && is_ok; });
    });
    return {is_ok,
            [plays = std::move(plays), sees_heap = job.sees_heap, limit = job.max_bytes](json::Writer& out) {
                out.member("sees_heap", sees_heap);
                if (limit)
                    out.member("max_bytes", *limit);
                else
                    out.key("max_bytes").null();
                out.key("plays").literal(plays);
            }};
}

Result<ExitCode> report_memory(Invocation& call) {
    const Arguments& arguments = call.arguments();
    Job job;
    REDOUBT_TRY_ASSIGN(job.max_bytes, arguments.parsed(kMaxBytes, parse_bytes));
    if (job.max_bytes && !job.sees_heap)
        return usage_error(
            "--max-bytes: this build leaves new and delete to its sanitizer, so it knows no peak");
    REDOUBT_TRY_ASSIGN(const auto names, subject_names(arguments));
    job.subjects.reserve(names.size());
    for (const std::optional<std::string>& name : names) {
        REDOUBT_TRY_ASSIGN(Subject subject, open_subject(call, name));
        job.subjects.push_back(std::move(subject));
    }
    return measure_and_judge(call, {play_groups(), [&]() -> Result<Measurement> { return measure(job); }});
}

}  // namespace

Subcommand memory_command() {
    std::vector<OptionGroup> groups = play_groups();
    groups.front().options.push_back(kMaxBytes);
    groups.insert(groups.begin() + 1, gate_options(Figures::exact_only));
    return {"memory",
            "Show where the memory of a play goes, or compare it with a baseline",
            "redoubt memory meadow --bot greedy -o out/memory.html",
            std::move(groups),
            report_memory,
            report::reopen_measurement,
            {".html", ".md"}};
}

}  // namespace redoubt::cli
