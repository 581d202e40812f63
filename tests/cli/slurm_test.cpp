#include <fmt/format.h>

#include "core/process/process.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Runs the tasks at once. A file named fault-SUBMISSION-TASK is run in place of that task.
constexpr std::string_view kSbatch = R"sh(#!/bin/bash
echo "$*" >>submissions
number=$(wc -l <submissions)
for word; do
    case $word in
    --array=*) ranges=${word#*=} ;;
    --output=*) logs=${word#*=} ;;
    esac
done
for range in ${ranges//,/ }; do
    for task in $(seq "${range%-*}" "${range#*-}"); do
        script=$word
        [[ -e fault-$number-$task ]] && script=fault-$number-$task
        task_script=$word result=${word%/*}/shard-$task.json SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=3 \
            bash "$script" &>>"${logs/\%a/$task}"
    done
done
[[ " $* " =~ \ (--qu[a-z]*|-Q)\  ]] || echo "4$number;far"
)sh";

class Slurm : public Program {
protected:
    Slurm() {
        mock("sbatch", kSbatch);
        mock("squeue", "#!/bin/sh\necho 'CLUSTER: far'\n");
        mock("scancel", "#!/bin/sh\necho \"$*\" >>cancelled\n");
        record();
        sh(R"sh(mkdir c; for name in a 'b c' "$(printf 'd\n\377')"; do cp win.replay "c/$name.replay"; done
                head -n 9 win.replay >c/cut.replay; echo junk >c/junk.replay)sh");
    }

    void mock(const std::string& name, std::string_view script) const {
        std::filesystem::permissions(folder.write("mocks/" + name, script),
                                     std::filesystem::perms::owner_all);
    }

    Ran batch(const std::string& options, const std::string& variables = "") const {
        return sh(fmt::format(R"(PATH="$PWD/mocks:$PATH" {} redoubt batch c --slurm-poll 10ms {})", variables,
                              options));
    }

    static std::string untimed(const Ran& ran) { return ran.out.substr(0, ran.out.find("\"timing\"")); }
    bool has_work_folder() const { return sh("ls -d redoubt-slurm-*").exit_code == 0; }
};

TEST_F(Slurm, AnswersAsALocalRunDoesEvenWithEmptyShards) {
    folder.write("known", "c/junk.replay | unreadable\n");
    const std::string options =
        "--json --known-failures known --expect '1s coins >= 0' --set basic.window_title=\"it's\"";
    const Ran local = redoubt("batch c " + options);
    const Ran ran = batch(options + " --slurm 7 --sbatch=--time=5 --sbatch -pshort");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran["passed"], "3");
    EXPECT_EQ(untimed(ran), untimed(local));
    EXPECT_EQ(ran["timing.jobs"], "21");
    EXPECT_THAT(folder.read("submissions"), testing::StartsWith("--time=5 -pshort --parsable --array=1-7 "));
    EXPECT_FALSE(has_work_folder());
    EXPECT_FALSE(folder.has("cancelled"));
}

TEST_F(Slurm, OnlyTheWholeBatchWritesAGitHubSummary) {
    sh("GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=local.md redoubt batch c");
    batch("--slurm 2", "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=slurm.md");
    EXPECT_EQ(sh("wc -l <slurm.md").out, sh("wc -l <local.md").out);
    EXPECT_THAT(folder.read("slurm.md"), HasSubstr("junk"));
}

TEST_F(Slurm, SubmitsLostShardsAgain) {
    folder.write("fault-1-1", "");
    folder.write("fault-1-2", R"(bash "$task_script"; truncate -s 200 "$result")");
    folder.write("fault-1-4",
                 R"(bash "$task_script"; sed -i 's/"interrupted": false/"interrupted": true/' "$result")");
    folder.write("fault-2-2", R"(cp "${result%2.json}3.json" "$result")");
    const Ran ran = batch("--slurm 4 -j 1 --json --max-pictures 0");
    EXPECT_EQ(untimed(ran), untimed(redoubt("batch c --json --max-pictures 0")));
    EXPECT_EQ(ran["timing.jobs"], "4");
    EXPECT_EQ(sh("grep -o 'array=[^ ]*' submissions").out, "array=1-4\narray=1-2,4\narray=2\n");
    for (const char* trouble :
         {"1 of 4 again: it left no result", "2 of 4 again: its result is damaged",
          "4 of 4 again: it was interrupted", "2 of 4 again: its result is that of another"})
        EXPECT_THAT(ran.err, HasSubstr(trouble));
}

TEST_F(Slurm, GivesUpAfterThreeTriesAndKeepsTheLog) {
    sh("for try in 1 2 3; do echo 'echo no luck' >fault-$try-2; done");
    mock("squeue", "#!/bin/sh\necho 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1\n");
    const Ran ran = batch("--slurm 2 --slurm-dir 'on nfs' --json");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_EQ(ran["error.code"], "lost-shard");
    EXPECT_THAT(ran["error.message"], testing::EndsWith("/shard-2.log"));
    EXPECT_EQ(sh("cat 'on nfs'/*/shard-2.log").out, "no luck\nno luck\nno luck\n");
}

TEST_F(Slurm, RefusesShardsThatSawOtherReplays) {
    folder.write("fault-1-1", R"(echo more >>c/junk.replay; bash "$task_script")");
    EXPECT_THAT(batch("--slurm 1 --json")["error.message"], HasSubstr("it saw other replays"));
}

TEST_F(Slurm, WaitsThroughASqueueThatFailsNowAndThen) {
    folder.write("fault-1-1", R"(echo "SLURM_ARRAY_TASK_ID=1 bash $task_script" >late)");
    mock("squeue", R"sh(#!/bin/sh
        echo "$*" >>looks
        case $(wc -l <looks) in
        1 | 3 | 4) echo 'Socket timed out' >&2; exit 1 ;;
        6) sh late >/dev/null ;;
        esac
        [ -n "$SQUEUE_PARTITION" ] || echo 41
    )sh");
    const Ran ran = batch("--slurm 2 --json", "SQUEUE_PARTITION=other");
    EXPECT_EQ(ran["total"], "5");
    EXPECT_THAT(ran.err, Not(HasSubstr("again")));
    EXPECT_THAT(folder.read("looks"), HasSubstr("--clusters=far"));
}

TEST_F(Slurm, CancelsAJobThatItCannotSee) {
    folder.write("fault-1-1", "");
    mock("squeue", "#!/bin/sh\necho 'Unable to contact slurm controller' >&2; exit 1\n");
    const Ran ran = batch("--slurm 1");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr("Unable to contact slurm controller"));
    EXPECT_EQ(folder.read("cancelled"), "--clusters=far 41\n");
}

TEST_F(Slurm, AnInterruptCancelsTheJobAndReportsWhatFinished) {
    folder.write("fault-1-1", "");
    mock("squeue", "#!/bin/sh\nkill -TERM $PPID; sleep 600\n");
    const Ran ran = batch("--slurm 5 --json");
    EXPECT_EQ(ran.exit_code, 130);
    EXPECT_EQ(ran["interrupted"], "true");
    EXPECT_EQ(ran["total"], "5");
    EXPECT_EQ(ran["statuses.skipped"], "1");
    EXPECT_EQ(folder.read("cancelled"), "--clusters=far 41\n");
    EXPECT_FALSE(has_work_folder());
}

TEST_F(Slurm, CancelsAJobThatCanNeverStart) {
    folder.write("fault-1-1", "");
    for (const std::string reason :
         {"PartitionTimeLimit", "DependencyNeverSatisfied", "QOSMaxCpuPerJobLimit"}) {
        sh("rm -f submissions cancelled");
        mock("squeue", "#!/bin/sh\necho '41|PENDING|short|" + reason + "'\n");
        const Ran ran = batch("--slurm 1 --json");
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran["error.message"], HasSubstr(reason));
        EXPECT_EQ(folder.read("cancelled"), "--clusters=far 41\n");
    }
}

TEST_F(Slurm, WaitsForAJobThatMayStillStart) {
    folder.write("fault-1-1", R"(echo "SLURM_ARRAY_TASK_ID=1 bash $task_script" >late)");
    mock("squeue", R"sh(#!/bin/sh
        echo >>looks
        case $(($(wc -l <looks) / 4)) in
        0) echo '41|PENDING|short|QOSMaxJobsPerUserLimit' ;;
        1) echo '41|PENDING|short|JobHeldUser' ;;
        2) echo '41|PENDING|short,long|PartitionTimeLimit' ;;
        3) echo '41|PENDING|short|PartitionNodeLimit'; echo '41|RUNNING|short|None' ;;
        *) sh late >/dev/null; echo '41|PENDING|short|PartitionNodeLimit' ;;
        esac
    )sh");
    const Ran ran = batch("--slurm 1 --json");
    EXPECT_EQ(ran["passed"], "3");
    EXPECT_THAT(ran.err, HasSubstr("JobHeldUser"));
    EXPECT_FALSE(folder.has("cancelled"));
}

TEST_F(Slurm, SubmitsATaskAgainThatSlurmCouldNotLaunch) {
    folder.write("fault-1-2", "");
    mock("squeue", "#!/bin/sh\necho '41|PENDING|short|launch failed requeued held'\n");
    EXPECT_EQ(batch("--slurm 2 --json")["passed"], "3");
    EXPECT_EQ(sh("grep -o 'array=[^ ]*' submissions").out, "array=1-2\narray=2\n");
    EXPECT_EQ(folder.read("cancelled"), "--clusters=far 41\n");
}

TEST_F(Slurm, OutlastsAnSbatchThatFailsNowAndThen) {
    folder.write("fault-1-2", "");
    mock("working-sbatch", kSbatch);
    mock("sbatch", R"sh(#!/bin/sh
        echo >>calls
        case $(wc -l <calls) in 3 | 5) exec working-sbatch "$@" ;; esac
        echo 'sbatch: error: Unable to contact slurm controller' >&2; exit 1
    )sh");
    EXPECT_EQ(batch("--slurm 2 --json")["passed"], "3");
    EXPECT_EQ(sh("grep -o 'array=[^ ]*' submissions").out, "array=1-2\narray=2\n");
}

TEST_F(Slurm, FindsAJobThatWasQueuedAlthoughSbatchFailed) {
    mock("sbatch", R"sh(#!/bin/sh
        for script; do :; done
        echo "77 $script" >>queue
        echo 'sbatch: error: Socket timed out on send/recv operation' >&2; exit 1
    )sh");
    mock("squeue", R"sh(#!/bin/sh
        case $* in
        *--jobs=77) SLURM_ARRAY_TASK_ID=1 bash "$(cut -d ' ' -f 2- queue)" >/dev/null ;;
        *) echo '76 /another/task.sh'; cat queue ;;
        esac
    )sh");
    EXPECT_EQ(batch("--slurm 1 --json")["passed"], "3");
    EXPECT_EQ(sh("wc -l <queue").out, "1\n");
}

TEST_F(Slurm, WorksWithSbatchsQuietOption) {
    for (const std::string option : {"--quiet", "--qui", "-Q"})
        EXPECT_EQ(batch("--slurm 1 --json --sbatch=" + option)["passed"], "3") << option;
}

TEST_F(Slurm, SaysWhyItCannotSubmit) {
    mock("sbatch", "#!/bin/sh\necho 'sbatch: error: invalid account' >&2; exit 1\n");
    const std::pair<const char*, const char*> cases[]{
        {"--slurm 2", "sbatch: error: invalid account"},
        {"--slurm 0", "from 1 to"},
        {"--slurm 2 --update", "--update cannot be used with"},
        {"--slurm 2 --shard 1/2", "leave out --shard"},
        {"--slurm 2 --sbatch=--array=1-9", "--array cannot be passed on"},
        {"--slurm 2 --sbatch=short", "expected one option"},
        {"--slurm 2 --slurm-dir win.replay", "cannot write"},
        {"", "needs --slurm"}};
    for (const auto& [options, message] : cases) {
        const Ran ran = batch(options);
        EXPECT_EQ(ran.exit_code, 2) << options;
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
    EXPECT_THAT(sh(R"sh(program=$(command -v redoubt); PATH=/nowhere "$program" batch c --slurm 2)sh").err,
                HasSubstr("cannot run 'sbatch': it is not on the PATH"));
    EXPECT_FALSE(has_work_folder());
}

ProcessEnd run_script(const std::string& script, const ProcessOptions& options = {}) {
    return *run_process(std::vector<std::string>{"sh", "-c", script, "sh", "a *b"}, options);
}

TEST(Process, CapturesBothOutputsAndTheExitCode) {
    const ProcessEnd end = run_script(R"(cat; head -c 300000 /dev/zero >&2; echo "$1"; exit 7)");
    EXPECT_EQ(end.exit_code, 7);
    EXPECT_EQ(end.out, "a *b\n");
    EXPECT_EQ(end.err.size(), 300'000);
    EXPECT_EQ(run_script("kill -TERM $$").exit_code, 143);
    EXPECT_EQ(run_script("seq 100000", {.most_bytes = 4}).out, "1\n2\n");
}

TEST(Process, StopsAProgramThatOutlastsItsTime) {
    EXPECT_TRUE(run_script("sleep 600", {.timeout_ms = 10}).was_stopped);
    EXPECT_TRUE(run_script("yes", {.timeout_ms = 10, .most_bytes = 1}).was_stopped);
    EXPECT_TRUE(run_script("trap exit TERM; kill -STOP $$", {.timeout_ms = 200, .joins_our_group = true})
                    .was_stopped);
}

}  // namespace
}  // namespace redoubt::test
