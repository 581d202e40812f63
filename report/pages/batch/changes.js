import { counted, number, roundStep, signed } from "../kit/format.js";
import { sumOf } from "../kit/lists.js";
import { bars, note, panel, panelRow, section } from "../kit/parts.js";
import { term } from "../kit/term.js";
import { kBatchTerms } from "./result.js";

/** @import { Bar, Tone } from "../kit/parts.js" */
/** @import { Subset } from "../kit/rows.js" */
/** @import { View } from "../kit/view.js" */
/** @import { Batch, Replay } from "./result.js" */
/** @typedef {Subset<Replay> & {name: string, tone: Tone, count: number}} Effect A bar, and the plays behind it. */
/** @typedef {Record<"outcomes" | "moves" | "refusals", Effect[]>} Effects */

const kMostSteps = 6;
const kMostRefusals = 6;

/** @param {Replay} replay How far home hp moved, or null if there is nothing to compare. */
export function hpMove({ previous, home_hp }) {
    return previous?.home_hp !== undefined && home_hp !== undefined ? home_hp - previous.home_hp : null;
}

/** @param {Replay} replay */
export function hasFlipped({ previous, outcome }) {
    return previous ? previous.outcome !== outcome : false;
}

/** @param {Replay} replay */
export function outcomeText(replay) {
    return hasFlipped(replay) ? `${replay.previous?.outcome} → ${replay.outcome}` : replay.outcome;
}

/**
 * Good and bad are as the player sees them.
 * @param {Replay} replay
 * @returns {Tone}
 */
export function outcomeTone(replay) {
    if (!hasFlipped(replay)) return "plain";
    return replay.outcome === "won" ? "good" : replay.outcome === "lost" ? "bad" : "warn";
}

/**
 * One effect for each name that a play is given, the commonest first.
 * @param {Replay[]} plays
 * @param {string} kind
 * @param {(play: Replay) => string[]} namesOf
 * @param {(play: Replay) => Tone} toneOf
 */
function tally(plays, kind, namesOf, toneOf) {
    /** @type {Map<string, Effect>} */
    const effects = new Map();
    for (const play of plays) {
        for (const name of new Set(namesOf(play))) {
            const effect = effects.get(name) ?? {
                key: `${kind}-${effects.size}`,
                label: `${kind} ${name}`,
                has: (replay) => Boolean(replay.previous) && namesOf(replay).includes(name),
                name,
                tone: toneOf(play),
                count: 0,
            };
            ++effect.count;
            effects.set(name, effect);
        }
    }
    return [...effects.values()].sort((a, b) => b.count - a.count);
}

/**
 * A histogram with equal steps on either side of a bar for no change.
 * @param {Replay[]} plays
 * @returns {Effect[]}
 */
function movesOf(plays) {
    const moves = plays.map((play) => hpMove(play) ?? 0);
    const least = moves.reduce((a, b) => Math.min(a, b), 0);
    const most = moves.reduce((a, b) => Math.max(a, b), 0);
    const width = roundStep(Math.max(1, (most - least) / kMostSteps));
    const stepOf = (/** @type {number} */ move) => Math.sign(move) * Math.ceil(Math.abs(move) / width);
    const areWhole = moves.every(Number.isInteger);
    return Array.from({ length: stepOf(most) - stepOf(least) + 1 }, (_, index) => {
        const step = stepOf(most) - index;
        const [near, far] = [(step - Math.sign(step)) * width + Math.sign(step), step * width].map(signed);
        const span = near === far ? far : `${near} to ${far}`;
        const name = step === 0 ? "no change" : areWhole ? span : `up to ${far}`;
        const has = (/** @type {Replay} */ replay) => Boolean(replay.previous) && stepOf(hpMove(replay) ?? 0) === step;
        const tone = step > 0 ? "good" : step < 0 ? "bad" : "plain";
        return { key: `hp-${index}`, label: `home hp ${name}`, has, name, tone, count: plays.filter(has).length };
    });
}

/** @param {Replay} play Its refusals without their numbers, so that "place archer 3 4" counts as "place archer". */
function refusalsOf(play) {
    const refused = play.newly_refused_commands ?? [];
    return refused.map((entry) => `${entry.do.replace(/ -?\d\S*/g, "")}: ${entry.reason}`);
}

/** @param {Bar[]} refusals Each labelled "command: reason". A reason is then said once, above its commands. */
function underReasons(refusals) {
    /** @type {Map<string, Bar[]>} */
    const byReason = new Map();
    for (const bar of refusals) {
        const [label, ...rest] = bar.label.split(": ");
        const reason = rest.join(": ");
        byReason.set(reason, [...(byReason.get(reason) ?? []), { ...bar, label }]);
    }
    return [...byReason].flatMap(([reason, commands]) => [reason, ...commands]);
}

/**
 * @param {Batch} batch
 * @returns {Effects}
 */
export function effectsOf(batch) {
    const plays = batch.results.filter((replay) => replay.previous);
    const outcomeOf = (/** @type {Replay} */ play) => [`${hasFlipped(play) ? "" : "still "}${outcomeText(play)}`];
    const outcomes = tally(plays, "outcome", outcomeOf, outcomeTone);
    return {
        outcomes: outcomes.sort((a, b) => Number(a.tone === "plain") - Number(b.tone === "plain")),
        moves: movesOf(plays),
        refusals: tally(plays, "refused", refusalsOf, () => "info"),
    };
}

/**
 * @param {Batch} batch
 * @param {Effects} effects
 * @param {(view: Partial<View>) => void} show
 */
export function changesSection({ changes, results }, { outcomes, moves, refusals }, show) {
    if (!changes) return null;
    const barOf = (/** @type {Effect} */ { key, name, count, tone }) =>
        ({ label: name, count, tone, choose: count > 0 ? () => show({ only: key }) : undefined });
    const share = (/** @type {number} */ count) => `${number(count)} of ${counted(changes.compared, "play")}`;
    const mean = sumOf(results.map((replay) => hpMove(replay) ?? 0)) / changes.compared;
    const rarer = refusals.length - kMostRefusals;
    return section("What the change did",
        panelRow(
            panel(term("Outcomes", kBatchTerms.outcome),
                note(`The outcome flipped in ${share(changes.flipped)}. Choose a bar to list its plays.`),
                bars(outcomes.map(barOf))),
            results.some((replay) => hpMove(replay) !== null) && panel(term("Home hp at the end", kBatchTerms.homeHp),
                note(`It changed in ${share(changes.home_hp_moved)}. `,
                    `The mean change over all plays is ${signed(Math.round(mean * 10) / 10)}.`),
                bars(moves.map(barOf))),
            panel(term("Commands now refused", kBatchTerms.refused),
                note(changes.newly_refused > 0
                    ? `Commands are refused in ${share(changes.newly_refused)}. Each bar counts plays.`
                    : "The game still accepts every command that it accepted before."),
                bars(underReasons(refusals.slice(0, kMostRefusals).map(barOf))),
                rarer > 0 && note(`This leaves out ${counted(rarer, "rarer kind")} of refusal.`))));
}
