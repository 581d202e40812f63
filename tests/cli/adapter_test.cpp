// The tools on a simulation that offers no more than an adapter to a game in another process must.

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Adapter : public Program {
protected:
    Adapter() {
        folder.write("toy.script", "10 build 3\n20 build 7\n5s build 11\n");
        EXPECT_EQ(adapted("run toy --script toy.script --seed 5 --record c/toy.replay").exit_code, 0);
    }

    Ran adapted(const std::string& arguments, const std::string& fault = "") const {
        return sh("REDOUBT_ADAPTED_TOY=1 REDOUBT_FAULT=" + fault + " redoubt-toy " + arguments);
    }
};

TEST_F(Adapter, TimesFollowItsTickRate) {
    EXPECT_THAT(folder.read("c/toy.replay"), HasSubstr(R"({"tick":150,"do":"build 11"})"));
    const Ran state = adapted("state c/toy.replay --at 0:04 -o s.json");
    EXPECT_EQ(state["tick"], "120");
    EXPECT_EQ(state["tick_rate"], "30");
    EXPECT_THAT(redoubt("report s.json").out, HasSubstr("tick 120 (0:04)"));
    EXPECT_EQ(adapted("replay c/toy.replay --expect '2s gold == -1' --json")["failure.tick"], "60");

    EXPECT_EQ(adapted("batch c --expect '2s gold == -1' -o b.json").exit_code, 1);
    EXPECT_THAT(redoubt("report b.json").out, HasSubstr("tick 60 (0:02)"));
}

TEST_F(Adapter, AStateMayHoldAnyJsonInAnyOrder) {
    const Ran state = adapted("state c/toy.replay --at 62 --set creep_hp=99");
    EXPECT_EQ(state["creeps"], "3");
    EXPECT_EQ(state["creeps.0.at.x"], "62");
    EXPECT_EQ(state["creeps.0.tired"], "true");
    EXPECT_EQ(state["creeps.2.at.x"], "2");
    EXPECT_EQ(state["dice"], "2");
    EXPECT_THAT(state.out, HasSubstr("18446744073709551615"));

    const auto judge = [&](const std::string& check) {
        return adapted("replay c/toy.replay --expect '" + check + "'").exit_code;
    };
    EXPECT_EQ(judge("5 creeps[1].hp == 6.0"), 0);
    EXPECT_EQ(judge("5 creeps[1].ph == 6"), 1);
    EXPECT_EQ(judge("5 key == 18446744073709551615"), 0);
    EXPECT_EQ(judge("5 key <= 18446744073709551614"), 1);
    EXPECT_EQ(judge("5 gold < 18446744073709551615"), 0);
}

TEST_F(Adapter, ADesyncNamesItsSectionAndField) {
    EXPECT_EQ(adapted("replay c/toy.replay").exit_code, 0);
    const Ran desync = adapted("replay c/toy.replay --json", "relapse");
    EXPECT_EQ(desync["status"], "desync");
    EXPECT_EQ(desync["failure.tick"], "120");
    EXPECT_EQ(desync["failure.sections.0"], "game");

    const Ran diff = adapted("diff toy c/toy.replay --json");
    EXPECT_EQ(diff["tick"], "0");
    EXPECT_EQ(diff["fields.0.path"], "dice");
}

TEST_F(Adapter, RewindsAndIsAuditedWithoutSaving) {
    folder.write("moves", "goto 6s\nback 5s\nexpect 30 gold == 10\nstep\n");
    const Ran console = adapted("debug c/toy.replay < moves");
    EXPECT_EQ(console.exit_code, 0) << console.out << console.err;
    EXPECT_THAT(console.out, HasSubstr("tick 31 (0:01)"));

    const Ran audit = adapted("audit c/toy.replay --way save,rollback,twice --json");
    EXPECT_EQ(audit.exit_code, 0);
    EXPECT_EQ(audit["ways.1.status"], "skipped");
    EXPECT_EQ(audit["ways.2.status"], "skipped");
    EXPECT_EQ(audit["ways.3.status"], "passed");
}

TEST_F(Adapter, ItsDeathOrSilenceIsAFailedCheckWithARepro) {
    for (const auto& [fault, status] : {std::pair("died", "crash"), {"silent", "timeout"}}) {
        const Ran alone = adapted("replay c/toy.replay --json", fault);
        EXPECT_EQ(alone.exit_code, 1);
        EXPECT_EQ(alone["status"], status);
        EXPECT_EQ(alone["failure.tick"], "100");
        EXPECT_THAT(alone.err, Not(HasSubstr("bug in redoubt")));
        EXPECT_EQ(adapted("replay --json " + alone["repro"], fault)["failure.tick"], "100");

        const Ran batch = adapted("batch c --json", fault);
        EXPECT_EQ(batch.exit_code, 1);
        EXPECT_EQ(batch["results.0.status"], status);
        EXPECT_EQ(batch["results.0.failure.message"], alone["failure.message"]);
    }
    EXPECT_EQ(adapted("shrink c/toy.replay -o small.replay --json", "died")["after.commands"], "1");
    EXPECT_EQ(adapted("fuzz toy --runs 5 -o found --json", "died")["findings.0.status"], "crash");
}

TEST_F(Adapter, ABrokenProtocolKeepsEveryToolFromRunning) {
    for (const char* command : {"replay c/toy.replay", "batch c", "audit c/toy.replay", "fuzz toy -o found",
                                "shrink c/toy.replay -o small.replay", "memory c/toy.replay"}) {
        const Ran ran = adapted(std::string(command) + " --json", "garbled");
        EXPECT_EQ(ran.exit_code, 2) << command;
        EXPECT_EQ(ran["error.code"], "protocol") << command;
        EXPECT_THAT(ran.err, HasSubstr("its answer has no 'ticks'")) << command;
    }
}

}  // namespace
}  // namespace redoubt::test
