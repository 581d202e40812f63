import { bytes, capitalised, compact, counted, number, paragraph, percent, rough } from "../kit/format.js";
import { largestOf } from "../kit/lists.js";
import { cards, notice } from "../kit/parts.js";
import { nameOfPlay } from "../measure/result.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Memory, TrackedPlay } from "./result.js" */

/**
 * @param {Memory} memory
 * @param {TrackedPlay} play It has a problem.
 */
function problemHeadline({ max_bytes: limit }, play) {
    if (play.bad_frees.length > 0) return `A ${play.bad_frees[0].kind} free`;
    if (play.leaked_bytes > 0) return `${bytes(play.leaked_bytes)} leaked`;
    if (limit === null || play.peak_bytes <= limit) return "A failure";
    return `A peak of ${bytes(play.peak_bytes)}, over the limit of ${bytes(limit)}`;
}

/**
 * @param {Memory} memory
 * @returns {Verdict}
 */
export function memoryVerdict(memory) {
    const { plays, max_bytes: limit } = memory;
    if (plays.length === 0) return { tone: "warn", headline: "No play was measured", detail: "" };
    const within = (/** @type {TrackedPlay} */ play) => (plays.length > 1 ? ` in ${nameOfPlay(play)}` : "");
    const faulty = plays.filter((play) => play.problems.length > 0);
    if (faulty.length > 0) {
        const [play] = faulty;
        const others = faulty.length > 1 ? ` ${faulty.length} of ${plays.length} plays have problems.` : "";
        const what = play.problems.length > 1
            ? `${play.problems.length} problems are listed below`
            : capitalised(play.problems[0]);
        const detail = `${what}.${others}`;
        return { tone: "bad", headline: problemHeadline(memory, play) + within(play), detail };
    }
    const play = largestOf(plays, ({ peak_bytes: peak }) => peak);
    const tag = play.tags.length > 0 && largestOf(play.tags, ({ at_peak_bytes: held }) => held);
    const sentences = [
        tag && `The peak came at tick ${number(play.peak_tick)}${within(play)}, when “${tag.name}” held ` +
            `${percent(tag.at_peak_bytes, play.peak_bytes)} of it.`,
        limit !== null && `It is ${percent(play.peak_bytes, limit)} of the limit of ${bytes(limit)}.`,
    ];
    const headline = `No leaks, and a peak of ${bytes(play.peak_bytes)}`;
    return { tone: "good", headline, detail: paragraph(sentences) };
}

/**
 * @param {Memory} memory
 * @param {TrackedPlay} play
 */
export function memorySummary({ max_bytes: limit, plays }, play) {
    const { resident, allocations_per_tick: each, leaked_bytes: leaked, problems } = play;
    const isInVerdict = plays.length === 1 && problems.length === 1;
    return [
        ...(isInVerdict ? [] : problems.map((problem) => notice("bad", "Problem:", problem))),
        cards([
            {
                label: "Tracked peak",
                value: bytes(play.peak_bytes),
                note: `at tick ${number(play.peak_tick)}`,
                tone: limit !== null && play.peak_bytes > limit ? "bad" : "plain",
            },
            {
                label: "Resident peak",
                value: bytes(resident.peak_bytes),
                note: `${bytes(resident.start_bytes)} before the play`,
            },
            { label: "Allocations", value: compact(play.allocations), note: `${bytes(play.allocated_bytes)} in all` },
            {
                label: "Allocations per tick",
                value: rough(each.mean),
                note: `none in ${counted(each.quiet_ticks, "tick")}`,
            },
            {
                label: "Leaked",
                value: bytes(leaked),
                note: leaked > 0 ? `from ${counted(play.leak_sites, "call site")}` : "every block was freed",
                tone: leaked > 0 ? "bad" : "good",
            },
        ]),
    ];
}
