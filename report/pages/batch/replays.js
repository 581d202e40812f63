import { h } from "../kit/dom.js";
import { duration, signed } from "../kit/format.js";
import { badge } from "../kit/parts.js";
import { Table } from "../kit/table.js";
import { hasFlipped, hpMove, outcomeText, outcomeTone } from "./changes.js";
import { detailsOf } from "./details.js";
import { kBatchTerms, statusBadge, statusName, statusTone } from "./result.js";

/** @import { Column, Subset } from "../kit/rows.js" */
/** @import { Batch, Replay } from "./result.js" */

/** @param {Replay} replay Puts first what most needs a look. */
function urgencyOf(replay) {
    const rank = ["bad", "plain", "warn", "good"].indexOf(statusTone(replay));
    return `${rank} ${replay.status} ${hasFlipped(replay) ? 0 : 1}`;
}

/** @param {Replay} replay */
function statusCell(replay) {
    const { fixed, updated } = replay;
    return [statusBadge(replay), fixed && badge("now passes", "info"), updated && badge("updated", "info")];
}

/** @param {Replay} replay */
function outcomeCell(replay) {
    return hasFlipped(replay) ? badge(outcomeText(replay) ?? "", outcomeTone(replay)) : replay.outcome;
}

/** @param {Replay} replay */
function moveCell(replay) {
    const move = hpMove(replay);
    return move ? badge(signed(move), move > 0 ? "good" : "bad") : move === 0 && "0";
}

/**
 * @param {Batch} batch
 * @returns {Column<Replay>[]}
 */
function columnsOf({ results, groups, changes, timing }) {
    const seconds = new Map(results.map((replay, place) => [replay, timing.result_seconds[place] ?? 0]));
    const hasHomeHp = results.some((replay) => replay.home_hp !== undefined);
    const isRoomy = groups.length === 0 && !changes;
    /** @type {(Column<Replay> | false | null)[]} */
    const columns = [
        { key: "file", title: "Replay", value: (replay) => replay.file },
        {
            key: "status", title: "Status", value: urgencyOf, cell: statusCell,
            meaning: "Whether the replay passed, or how it failed. Open a row for an explanation. A known failure is "
                + "on the list given with --known-failures, and does not fail the batch.",
        },
        groups.length > 0 && {
            key: "failure", title: "Failure", from: changes ? "desktop" : "tablet",
            value: (replay) => replay.failure?.message,
            cell: ({ failure }) => failure && h("span", { title: failure.message }, failure.message),
        },
        isRoomy && { key: "game", title: "Game", from: "tablet", value: (replay) => replay.game },
        {
            key: "outcome", title: "Outcome", from: "tablet", value: outcomeText, cell: outcomeCell,
            meaning: kBatchTerms.outcome,
        },
        hasHomeHp && {
            key: "hp", title: "Home hp", numeric: true, from: "desktop", value: (replay) => replay.home_hp,
            meaning: kBatchTerms.homeHp,
        },
        hasHomeHp && changes && {
            key: "move", title: "Hp change", numeric: true, from: "tablet", value: hpMove, cell: moveCell,
            meaning: "How much more or less home hp is left at the end than in the recording.",
        },
        changes && {
            key: "refused", title: "Refused", numeric: true, from: "tablet", meaning: kBatchTerms.refused,
            value: (replay) => replay.newly_refused,
        },
        !changes && {
            key: "tick", title: "Tick", numeric: true, from: "tablet",
            meaning: "The simulation step at which the replay failed, or else at which it ended.",
            value: (replay) => replay.failure?.tick ?? replay.tick,
        },
        !changes && {
            key: "time", title: "Time", numeric: true, from: "desktop",
            meaning: "How long it took to check this replay.",
            value: (replay) => seconds.get(replay),
            cell: (replay) => duration(seconds.get(replay) ?? 0),
        },
    ];
    return columns.flatMap((column) => column || []);
}

/**
 * @param {Batch} batch
 * @returns {Subset<Replay>[]}
 */
function filtersOf(batch) {
    const failures = Object.keys(batch.statuses).filter((status) => status !== "passed");
    return [
        { key: "failed", label: "failed", has: (replay) => replay.status !== "passed" && !replay.known },
        ...["passed", ...failures].map((status) => ({
            key: status,
            label: statusName(status),
            has: (/** @type {Replay} */ replay) => replay.status === status,
        })),
        { key: "known", label: "known failure", has: (replay) => replay.known },
        { key: "fixed", label: "now passes", has: (replay) => replay.fixed },
        { key: "updated", label: "updated", has: (replay) => replay.updated === true },
        { key: "flipped", label: "flipped", has: hasFlipped },
        { key: "bare", label: "without expectations", has: (replay) => replay.expectations === 0 },
    ];
}

/**
 * @param {Batch} batch
 * @param {Subset<Replay>[]} subsets
 */
export function replayTable(batch, subsets) {
    return new Table({
        id: "replays",
        rows: batch.results,
        columns: columnsOf(batch),
        sort: "status",
        key: (replay) => String(replay.index),
        text: ({ file, status, failure, cause, game, outcome }) =>
            [file, statusName(status), failure?.message, cause, game, outcome].join(" "),
        details: (replay) => detailsOf(replay, batch),
        filters: filtersOf(batch),
        subsets,
    });
}
