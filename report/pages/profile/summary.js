import { counted, nanoseconds, number, percent } from "../kit/format.js";
import { largestOf, sumOf } from "../kit/lists.js";
import { cards, notice } from "../kit/parts.js";
import { nameOfPlay } from "../measure/result.js";
import { culpritOf } from "./result.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Profile, TimedPlay } from "./result.js" */

/** @param {TimedPlay[]} plays */
function slowestTickSentence(plays) {
    const play = largestOf(plays, ({ tick_ns: ns }) => ns.max);
    const [worst] = play.worst;
    if (!worst) return "";
    const culprit = culpritOf(play, worst);
    const where = `tick ${number(worst.tick)}${plays.length > 1 ? ` of ${nameOfPlay(play)}` : ""}`;
    const why = culprit ? `, of which ${nanoseconds(culprit.ns)} in “${culprit.name}”` : "";
    return `The slowest, ${where}, took ${nanoseconds(worst.ns)}${why}.`;
}

/**
 * @param {Profile} profile
 * @returns {Verdict}
 */
export function profileVerdict({ plays, tick_budget_ns: budget }) {
    const failed = plays.find((play) => play.status !== "passed");
    if (failed) {
        const detail = `${failed.failure?.message ?? failed.status}.`;
        return { tone: "bad", headline: `${nameOfPlay(failed)} failed`, detail };
    }
    const over = sumOf(plays.map((play) => play.over_budget));
    const ticks = counted(sumOf(plays.map((play) => play.ticks)), "tick");
    return {
        tone: over > 0 ? "warn" : "good",
        headline: over > 0
            ? `${number(over)} of ${ticks} went over the budget of ${nanoseconds(budget)}`
            : `Every tick fits the budget of ${nanoseconds(budget)}`,
        detail: plays.length > 0 ? slowestTickSentence(plays) : "",
    };
}

/**
 * @param {Profile} profile
 * @param {TimedPlay} play
 */
export function profileSummary({ runs, clock, tick_budget_ns: budget }, play) {
    const { tick_ns: tick, zones: [dearest], worst: [worst], failure } = play;
    return [
        failure && notice("bad", `This play failed at tick ${number(failure.tick)}.`, failure.message),
        cards([
            {
                label: "Total time",
                value: nanoseconds(play.total_ns),
                note: runs > 1 ? `best of ${runs} for each tick` : "in one run",
            },
            { label: "Mean tick", value: nanoseconds(tick.mean), note: `median ${nanoseconds(tick.median)}` },
            { label: "99th percentile", value: nanoseconds(tick.p99), note: `${percent(tick.p99, budget)} of budget` },
            worst && {
                label: "Slowest tick",
                value: nanoseconds(worst.ns),
                note: `tick ${number(worst.tick)}`,
                tone: worst.ns > budget ? "warn" : "plain",
            },
            dearest && {
                label: "Costliest zone",
                value: dearest.name,
                note: `${percent(dearest.self_ns, sumOf(play.zones.map((zone) => zone.self_ns)))} of the time`,
            },
            { label: "Cost of a zone", value: nanoseconds(clock.zone_ns), note: "already subtracted" },
        ]),
        play.raw_ns > 2 * play.total_ns && notice("info", "These ticks are shorter than the zones that time them.",
            `Zones took ${percent(play.raw_ns - play.total_ns, play.raw_ns)} of what was measured, so small times are `,
            `rough. With zones off the play took ${nanoseconds(play.bare_ns)}. Work counters are exact.`),
    ];
}
