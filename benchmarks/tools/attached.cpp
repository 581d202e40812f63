#include <fmt/format.h>

#include "benchmarks/harness/keep.hpp"
#include "benchmarks/programs/game.hpp"
#include "benchmarks/tools/cases.hpp"
#include "benchmarks/tools/programs.hpp"
#include "core/io/shell.hpp"

namespace redoubt::bench {
namespace {

/// Long enough that starting the processes is of no account.
struct AttachedPlay {
    std::int64_t creeps;
    std::int64_t ticks;
};

/// Records a play with a command every five seconds and the usual checkpoints, and verifies that in each run.
Contender verifying(const std::string& sim, AttachedPlay play) {
    constexpr std::int64_t kCommandEvery = 300;
    const auto folder = std::make_shared<const TemporaryFolder>(new_folder());
    std::string script;
    for (std::int64_t tick = 1; tick < play.ticks; tick += kCommandEvery)
        script += fmt::format("{} pay\n", tick);
    run_program({sibling("redoubt"), "run", "--sim", sim, "--seed", std::to_string(play.creeps), "--ticks",
                 std::to_string(play.ticks), "--script", put(*folder, "play.script", script), "--record",
                 *folder / "play.replay"});
    return doing("replay", Role::ours, [folder, sim, play] {
        run_program({sibling("redoubt"), "replay", *folder / "play.replay", "--sim", sim});
        return play.ticks;
    });
}

std::vector<Contender> library_contenders(AttachedPlay play) {
    const auto loop = [play] {
        PlainGame game(play.creeps);
        for (std::int64_t tick = 0; tick < play.ticks; ++tick) game.step();
        keep(game.gold);
        return play.ticks;
    };
    return {verifying(sibling("redoubt-bench-game.so"), play), doing("own_loop", Role::yardstick, loop)};
}

std::vector<Contender> process_contenders(const char* interpreter, const char* file, AttachedPlay play) {
    if (!is_on_path(interpreter))
        return {{"replay", Role::ours, {}, fmt::format("{} is not installed", interpreter)}};
    const Words words{interpreter, sibling(file)};
    const auto loop = [words, play] {
        run_program({words[0], words[1], std::to_string(play.creeps), std::to_string(play.ticks)});
        return play.ticks;
    };
    return {verifying(shell_line(words), play), doing("own_loop", Role::yardstick, loop)};
}

Case attached_case(std::string workload, AttachedPlay play, std::string_view how, double most_cost,
                   std::function<std::vector<Contender>(AttachedPlay)> contenders) {
    return {.workload = std::move(workload),
            .size = play.creeps,
            .item = "tick",
            .about = fmt::format(
                "Verifies a long replay of a game {}. For scale, the game runs its own loop.", how),
            .contenders = std::bind_front(std::move(contenders), play),
            .goal = Goal{1 / most_cost, {"own_loop"}},
            .most_seconds = 15,
            .is_quick = false,
            .is_wall_timed = true};
}

}  // namespace

std::vector<Case> attached_cases() {
    std::vector<Case> cases;
    for (const AttachedPlay play : {AttachedPlay{30, 1'500'000}, {100, 300'000}, {300, 40'000}})
        cases.push_back(
            attached_case("sim_library", play, "that is attached as a C++ library", 1.1, library_contenders));
    for (const AttachedPlay play : {AttachedPlay{30, 50'000}, {100, 8'000}})
        cases.push_back(
            attached_case("sim_python", play, "in a Python process", 1.25,
                          std::bind_front(process_contenders, "python3", "redoubt-bench-game.py")));
    for (const AttachedPlay play : {AttachedPlay{30, 2'000'000}, {100, 300'000}, {300, 40'000}})
        cases.push_back(attached_case("sim_node", play, "in a Node process", 1.25,
                                      std::bind_front(process_contenders, "node", "redoubt-bench-game.mjs")));
    return cases;
}

}  // namespace redoubt::bench
