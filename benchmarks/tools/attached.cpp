#include <fmt/format.h>

#include "benchmarks/harness/keep.hpp"
#include "benchmarks/programs/game.hpp"
#include "benchmarks/tools/cases.hpp"
#include "benchmarks/tools/programs.hpp"
#include "core/io/file.hpp"
#include "core/io/shell.hpp"
#include "core/math/tick.hpp"

namespace redoubt::bench {
namespace {

/// Long enough that starting the processes is of no account.
struct AttachedPlay {
    std::int64_t creeps;
    std::int64_t ticks;
};

/// Records a play with the usual checkpoints, and returns the command that verifies it.
Words record_attached(const TemporaryFolder& folder, const std::string& sim, AttachedPlay play,
                      const std::string& script) {
    run_program({sibling("redoubt"), "run", "--sim", sim, "--seed", std::to_string(play.creeps), "--ticks",
                 std::to_string(play.ticks), "--script", put(folder, "play.script", script), "--record",
                 folder / "play.replay"});
    return {sibling("redoubt"), "replay", folder / "play.replay", "--sim", sim};
}

/// Verifies a play that has a command every five seconds.
Contender verifying(const std::string& sim, AttachedPlay play) {
    constexpr std::int64_t kCommandEvery = 300;
    const auto folder = std::make_shared<const TemporaryFolder>(new_folder());
    std::string script;
    for (std::int64_t tick = 1; tick < play.ticks; tick += kCommandEvery)
        script += fmt::format("{} pay\n", tick);
    return doing("replay", Role::ours, [folder, play, verify = record_attached(*folder, sim, play, script)] {
        run_program(verify);
        return play.ticks;
    });
}

/// Verifies a play of any length that has one command, and gives the memory that this takes.
class LengthTrial final : public Trial {
public:
    explicit LengthTrial(std::int64_t ticks)
        : ticks_(ticks),
          verify_(record_attached(folder_, sibling("redoubt-bench-game.so"), {30, ticks}, "1 pay\n")) {}

    std::int64_t run() override {
        run_program(verify_);
        return ticks_;
    }

    // A child of this large process would start with its peak, so GNU time stands between them.
    Metrics metrics() override {
        Words timed{"time", "--format=%M", "--output=" + folder_ / "kilobytes"};
        timed.insert(timed.end(), verify_.begin(), verify_.end());
        run_program(timed);
        return {{"resident_bytes", 1024 * std::stod(*read_file(folder_ / "kilobytes", 100))}};
    }

private:
    TemporaryFolder folder_ = new_folder();
    std::int64_t ticks_;
    Words verify_;
};

std::vector<Contender> length_contenders() {
    if (!is_on_path("time")) return {{"day", Role::ours, {}, "GNU time is not installed"}};
    const auto lasting = [](std::string name, Role role, Tick length) {
        return Contender{std::move(name), role,
                         [length] { return std::make_unique<LengthTrial>(length.raw); }};
    };
    return {lasting("day", Role::ours, kMaxTick), lasting("five_minutes", Role::yardstick, kSecond * 5 * 60)};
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
    cases.push_back(
        {.workload = "sim_length",
         .size = 30,
         .item = "tick",
         .about = "Verifies a day of an attached game and five minutes of it, to compare their memory.",
         .contenders = length_contenders,
         .most_seconds = 5,
         .is_quick = false,
         .is_wall_timed = true});
    return cases;
}

}  // namespace redoubt::bench
