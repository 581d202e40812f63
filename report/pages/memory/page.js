import { bytes, compact, counted, number } from "../kit/format.js";
import { badge, notice } from "../kit/parts.js";
import { readResult } from "../kit/shell.js";
import { showPlays } from "../measure/plays.js";
import { badFreesSection, largestSection, leaksSection, siteFlameSection } from "./sites.js";
import { memorySummary, memoryVerdict } from "./summary.js";
import { allocatorsSection, growthSection, peakSection } from "./usage.js";

/** @import { Memory } from "./result.js" */

/** @param {Memory} memory */
function showMemory(memory) {
    showPlays(memory, {
        kind: "memory",
        verdict: memoryVerdict(memory),
        notices: [
            !memory.sees_heap && notice("warn", "This build cannot see new and delete.",
                "A sanitizer has taken them over, so only Lua's blocks and Redoubt's own allocators are counted."),
        ],
        columns: {
            Status: ({ problems }) =>
                (problems.length > 0 ? badge(counted(problems.length, "problem"), "bad") : badge("passed", "good")),
            Ticks: (play) => number(play.ticks),
            Peak: (play) => bytes(play.peak_bytes),
            Allocations: (play) => compact(play.allocations),
            Leaked: (play) => bytes(play.leaked_bytes),
            "Largest tag": (play) => play.tags[0]?.name,
        },
        isFaulty: (play) => play.problems.length > 0,
        summary: (play) => memorySummary(memory, play),
        sections: (play) => [
            badFreesSection(play),
            leaksSection(play),
            !play.abridged && growthSection(memory, play),
            peakSection(play),
            !play.abridged && siteFlameSection(play),
            !play.abridged && largestSection(play),
            allocatorsSection(play),
        ],
    });
}

showMemory(/** @type {Memory} */ (readResult()));
