import { compact, counted, duration, number, paragraph, playTime } from "../kit/format.js";
import { button, cards, meter, notice } from "../kit/parts.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { View } from "../kit/view.js" */
/** @import { Batch } from "./result.js" */

/** @param {Batch} batch The new failures that were never played to a verdict. */
function skippedIn(batch) {
    return batch.results.filter((replay) => replay.status === "skipped" && !replay.known).length;
}

/** @param {Batch} batch */
function headlineOf(batch) {
    const all = counted(batch.total, "replay");
    if (batch.interrupted) return `Interrupted after ${number(batch.total - (batch.statuses.skipped ?? 0))} of ${all}`;
    if (batch.failed > 0) return `${number(batch.failed)} of ${all} failed`;
    if (batch.known_failures > 0) return `No new failures in ${all}`;
    if (batch.total === 0) return "No replays to play";
    return batch.total === 1 ? "The replay passed" : `All ${all} passed`;
}

/**
 * @param {Batch} batch
 * @returns {Verdict}
 */
export function verdictOf(batch) {
    const causes = batch.groups.filter((group) => !group.known).length;
    const skipped = skippedIn(batch);
    const sentences = [
        causes > 0 && !batch.interrupted && `${counted(causes, "cause")} to look into.`,
        batch.passed < batch.total && `${counted(batch.passed, "replay")} passed.`,
        batch.known_failures > 0 && `${counted(batch.known_failures, "known failure")}.`,
        batch.changes && `${counted(batch.changes.flipped, "outcome")} flipped.`,
        batch.passed === batch.total && `${playTime(batch.ticks)} of play took ${duration(batch.timing.seconds)}.`,
    ];
    return {
        tone: batch.interrupted ? "warn" : batch.ok ? "good" : "bad",
        headline: headlineOf(batch),
        detail: paragraph(sentences),
        chart: meter([
            { label: "failed", count: batch.failed - skipped, tone: "bad" },
            { label: "known", count: batch.known_failures, tone: "warn" },
            { label: "skipped", count: skipped, tone: "plain" },
            { label: "passed", count: batch.passed, tone: "good" },
        ]),
    };
}

/**
 * @param {Batch} batch
 * @param {(view: Partial<View>) => void} show
 */
export function noticesOf({ interrupted, shard, total, corpus, fixed, updated }, show) {
    const list = (/** @type {string} */ filter) => button("Show which", () => show({ filter }), "link");
    return [
        interrupted && notice("warn", "This batch was cut short.",
            "Replays that had not finished are skipped, and failures have no pictures."),
        shard && notice("info", `This is shard ${shard.index} of ${shard.count}.`,
            `It holds ${number(total)} of ${counted(corpus.total, "replay")}; “redoubt report” merges the shards.`),
        fixed > 0 && notice("good", `${counted(fixed, "known failure")} now ${fixed === 1 ? "passes" : "pass"}.`,
            `Take ${fixed === 1 ? "it" : "them"} off the list, so that a relapse fails. `, list("fixed")),
        updated > 0 && notice("info", `${counted(updated, "file")} ${updated === 1 ? "was" : "were"} updated.`,
            list("updated")),
    ];
}

/** @param {Batch} batch */
export function figuresOf({ ticks, checked, without_expectations: bare, changes, timing }) {
    return cards([
        { label: "Ticks played", value: compact(ticks), note: `${playTime(ticks)} of play` },
        {
            label: "Checkpoints",
            value: compact(checked),
            note: checked > 0 ? "compared by hash" : changes ? "a changed game has other hashes" : "none was compared",
            tone: checked > 0 || changes ? "plain" : "warn",
        },
        { label: "No expectation", value: number(bare), note: "replays that state no goal" },
        { label: "Wall time", value: duration(timing.seconds), note: `with ${counted(timing.jobs, "worker")}` },
    ]);
}
