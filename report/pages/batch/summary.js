import { compact, counted, duration, number, paragraph, playTime } from "../kit/format.js";
import { button, cards, meter, notice } from "../kit/parts.js";
import { term } from "../kit/term.js";
import { hasFlipped } from "./changes.js";
import { kBatchTerms } from "./result.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { View } from "../kit/view.js" */
/** @import { Batch } from "./result.js" */

/** @param {Batch} batch The new failures that were never played to a verdict. */
function skippedIn(batch) {
    return batch.results.filter((replay) => replay.status === "skipped" && !replay.known).length;
}

/** @param {Batch} batch The flips that are no failures. */
function allowedFlipsIn(batch) {
    return batch.results.filter((replay) => hasFlipped(replay) && replay.status === "passed").length;
}

/** @param {Batch} batch Says whether the flips count as failures, and which replays could not be compared. */
function flipSentences(batch) {
    const { changes, total } = batch;
    if (!changes) return [];
    const allowed = allowedFlipsIn(batch);
    const which = allowed < changes.flipped ? `${counted(allowed, "flip")} passed` : "No flip counts as a failure";
    return [
        changes.flipped > 0
            ? "An outcome flips when a replay ends differently than it was recorded, such as a win that is now a loss."
            : "Every replay that was compared still has its recorded outcome.",
        allowed > 0 && `${which}, because --allow-changed-outcome or --update accepts the change.`,
        changes.compared < total && `${counted(total - changes.compared, "replay")} had no new outcome to compare.`,
    ];
}

/** @param {Batch} batch */
function headlineOf(batch) {
    const all = counted(batch.total, "replay");
    if (batch.interrupted) return `Interrupted after ${number(batch.total - (batch.statuses.skipped ?? 0))} of ${all}`;
    if (batch.changes) {
        const { flipped, compared } = batch.changes;
        const others = batch.results.filter((each) => each.failure && !each.known && !hasFlipped(each)).length;
        const failures = flipped > 0 ? `and ${counted(others, "other replay")}` : `but ${counted(others, "replay")}`;
        const flips = `${number(flipped)} of ${counted(compared, "outcome")} flipped`;
        return others > 0 ? `${flips}, ${failures} failed` : flips;
    }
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
        ...flipSentences(batch),
        causes > 0 && !batch.interrupted && (batch.changes
            ? `${counted(batch.failed, "replay")} failed in all.`
            : `There ${causes === 1 ? "is" : "are"} ${counted(causes, "cause")} to look into.`),
        batch.passed < batch.total && `${counted(batch.passed, "replay")} passed.`,
        batch.known_failures > 0 && `The list of known failures excuses ${counted(batch.known_failures, "replay")}.`,
        batch.passed === batch.total && !batch.changes
            && `Checking ${playTime(batch.ticks)} of game time took ${duration(batch.timing.seconds)}.`,
    ];
    return {
        tone: batch.interrupted || (batch.ok && batch.changes?.flipped) ? "warn" : batch.ok ? "good" : "bad",
        headline: headlineOf(batch),
        detail: paragraph(sentences),
        chart: meter([
            { label: "failed", count: batch.failed - skipped, tone: "bad" },
            { label: "known failures", count: batch.known_failures, tone: "warn" },
            { label: "skipped", count: skipped, tone: "plain" },
            { label: "flipped but passed", count: allowedFlipsIn(batch), tone: "warn" },
            { label: "passed", count: batch.passed - allowedFlipsIn(batch), tone: "good" },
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
        interrupted && notice("warn", "This batch was interrupted.",
            "Replays that had not finished are skipped, and failures have no pictures."),
        shard && notice("info", `This is shard ${shard.index} of ${shard.count}.`,
            `It holds ${number(total)} of ${counted(corpus.total, "replay")}. Merge the shards with “redoubt report”.`),
        fixed > 0 && notice("good", `${counted(fixed, "known failure")} now ${fixed === 1 ? "passes" : "pass"}.`,
            `Remove ${fixed === 1 ? "it" : "them"} from the list, so that a regression fails the batch. `,
            list("fixed")),
        updated > 0 && notice("info", `${counted(updated, "file")} ${updated === 1 ? "was" : "were"} updated.`,
            list("updated")),
    ];
}

/** @param {Batch} batch */
export function figuresOf({ total, ticks, checked, without_expectations: bare, changes, timing }) {
    return cards([
        {
            label: term("Ticks played", "A tick is one step of the simulation."),
            value: compact(ticks),
            note: `${playTime(ticks)} of game time`,
        },
        {
            label: term("Checkpoints compared", kBatchTerms.checkpoints),
            value: compact(checked),
            note: checked > 0 ? "with the recorded state"
                : changes ? "they do not apply to a changed game" : "no recorded state was checked",
            tone: checked > 0 || changes ? "plain" : "warn",
        },
        bare > 0 && {
            label: term("Without expectations", kBatchTerms.expectations),
            value: number(bare),
            note: `of ${counted(total, "replay")}`,
        },
        { label: "Time taken", value: duration(timing.seconds), note: `with ${counted(timing.jobs, "worker")}` },
    ]);
}
