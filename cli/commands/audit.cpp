#include <algorithm>

#include <fmt/format.h>

#include "cli/audit/attempts.hpp"
#include "cli/audit/ways.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "core/io/text.hpp"
#include "report/audit_text.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kWay{
    "--way", "NAME,...",
    "Try only these: twice, process, save, rollback, memory, locale, vectors, drawing, profiling, model",
    Option::Count::any};
constexpr Option kStall{kTimeout.names, "SECONDS", "How long a way may go without progress (60)"};

Result<std::vector<Way>> choose_ways(const Arguments& arguments) {
    std::vector<Way> ways(audit_ways().begin(), audit_ways().end());
    std::vector<std::string_view> names(ways.size());
    std::ranges::transform(ways, names.begin(), &Way::name);
    std::vector<std::string> chosen;
    for (const std::string& list : arguments.all(kWay)) {
        for (const std::string_view name : split(list, ',')) {
            if (std::ranges::count(names, chosen.emplace_back(to_lower(trim(name)))) == 0)
                return usage_error(
                    fmt::format("--way: there is no way {}{}", quote(name), suggest(name, names)));
        }
    }
    if (!chosen.empty())
        std::erase_if(ways, [&](const Way& way) { return std::ranges::count(chosen, way.name) == 0; });
    return ways;
}

Result<ExitCode> answer_audit(Invocation& call, const Course& course, std::span<const Attempt> attempts,
                              bool is_cut_short) {
    const auto is_passed = [](const Attempt& attempt) { return attempt.status() == Status::passed; };
    const bool has_failed = std::ranges::any_of(attempts, &Attempt::has_failed);
    if (!is_cut_short && !has_failed && std::ranges::none_of(attempts.subspan(1), is_passed))
        return Diagnostic{"nothing-to-compare", "no way could be tried: " + attempts.back().finding->message};
    const ExitCode verdict = has_failed ? ExitCode::check_failed : ExitCode::ok;
    return call.answer(is_cut_short ? ExitCode::interrupted : verdict, [&](json::Writer& out) {
        out.member("game", course.header.name);
        out.member("from", course.trail.start.raw);
        out.member("ticks", course.trail.hashes.size());
        out.member("commands", course.commands.size());
        out.key("ways").array([&] {
            for (const Attempt& attempt : attempts)
                out.object([&] { write_attempt(out, *course.header.game, attempt); });
        });
    });
}

Result<ExitCode> audit(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const std::vector<Way> ways, choose_ways(arguments));
    REDOUBT_TRY_ASSIGN(const PoolLimits limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_play(call, kPlay));
    REDOUBT_TRY(call.reserve_outputs());
    spec.checks_invariants = true;

    Pool pool(limits);
    Course course{.header = spec.header, .trail = {spec.header.start_tick()}};
    REDOUBT_TRY_ASSIGN(const Attempt first, play_first(pool, spec, arguments.has(kExpect), course));
    std::vector attempts{first};
    for (const Way& way : ways) attempts.push_back({way.name});
    // A world that breaks the invariants is not safe to load or to draw.
    if (first.status() == Status::passed)
        REDOUBT_TRY(try_ways(pool, arguments, course, ways, std::span(attempts).subspan(1)));
    for (Attempt& attempt : attempts) REDOUBT_TRY(fetch_expected(pool, spec, course, attempt));
    return answer_audit(call, course, attempts, pool.is_interrupted());
}

}  // namespace

Subcommand audit_command() {
    return {"audit",
            "Try to make a play come out differently",
            "redoubt audit meadow --bot greedy",
            {{"Options", {kPlay, kWay, kJobs, kStall, kMemoryLimit}}, game_options(), override_options()},
            audit,
            report::untyped<report::describe_audit>};
}

}  // namespace redoubt::cli
