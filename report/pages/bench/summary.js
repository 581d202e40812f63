import { h } from "../kit/dom.js";
import { counted, number, paragraph } from "../kit/format.js";
import { groupsOf } from "../kit/lists.js";
import { badge, note, notice, panel, panelRow, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { bestOf, nameOfCase, roleOf, standingOf, timesText } from "./result.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Bench, Goal, Race, RaceLink } from "./result.js" */

/** The choices that a game has, each known by the suite and the item of the cases that bear on it. */
const kChoices = [
    { title: "Allocator", suite: "alloc", item: "allocation" },
    { title: "Broad phase", suite: "collision", item: "box" },
];

/**
 * @param {Race[]} races
 * @returns {Verdict}
 */
export function benchVerdict(races) {
    const wrong = races.flatMap((race) => race.skips).find((skip) => skip.wrong);
    if (wrong) {
        const detail = `On ${nameOfCase(wrong)} ${wrong.reason}.`;
        return { tone: "bad", headline: `${wrong.contender} gave a wrong answer`, detail };
    }
    const [won, level, lost] = ["won", "level", "lost"].map((standing) =>
        races.filter((race) => standingOf(race) === standing).length);
    const goals = races.flatMap(({ goal }) => goal ?? []);
    const met = goals.filter((goal) => goal.met).length;
    const skipped = new Set(races.flatMap((race) => race.skips).map((skip) => skip.contender)).size;
    const contested = won + level + lost;
    return {
        tone: lost > 0 || met < goals.length ? "warn" : "good",
        headline: contested > 0
            ? `Ours is fastest in ${won} of ${counted(contested, "case")} against other libraries`
            : `Timed ${counted(races.length, "case")}, with no other library to race`,
        detail: paragraph([
            level > 0 && `Level in ${level}.`,
            lost > 0 && `Behind in ${lost}.`,
            goals.length > 0 && `${met} of ${counted(goals.length, "goal")} met.`,
            skipped > 0 && `${counted(skipped, "contender")} skipped in some or all cases.`,
        ]),
    };
}

/** @param {Race[]} races Of one workload. Gives them in runs of sizes that have the same winner. */
function winningRuns(races) {
    const starts = races.flatMap((race, index) => (race.winner === races[index - 1]?.winner ? [] : index));
    return starts.map((start, index) => races.slice(start, starts[index + 1]));
}

/**
 * @param {number[]} values
 * @param {(value: number) => string} format
 */
function rangeText(values, format) {
    return [...new Set([Math.min(...values), Math.max(...values)].map(format))].join(" to ");
}

/**
 * @param {Race[]} run
 * @param {RaceLink} link
 */
function adviceRow(run, link) {
    const last = run[run.length - 1];
    const leads = run.flatMap((race) => (bestOf(race, "peer") && race.lead) ?? []);
    const isPeer = last.timings.some((timing) => timing.contender === last.winner && roleOf(timing) === "peer");
    return [
        link(last, last.workload),
        rangeText(run.map(({ size }) => size), number),
        h("b", { class: isPeer ? "peer" : "ours" }, last.winner),
        leads.length > 0 && rangeText(leads, timesText),
    ];
}

/**
 * @param {Bench} bench
 * @param {Race[]} races
 * @param {RaceLink} link
 */
export function adviceSection({ play }, races, link) {
    const panels = kChoices.flatMap(({ title, suite, item }) => {
        const relevant = races.filter((race) => race.suite === suite && race.item === item && race.winner);
        if (relevant.length === 0) return [];
        const own = relevant.find((race) => race.workload === "play");
        const runs = groupsOf(relevant.filter((race) => race !== own), (race) => race.workload).flatMap(winningRuns);
        return panel(title,
            own && h("div", { class: "pick info" },
                h("p", {}, "For ", link(own, play?.name ?? "your play"), ", use ", h("b", {}, own.winner)),
                note(own.verdict)),
            runs.length > 0 && sheet(["Workload", "Size", "Fastest", "Ours against the best peer"],
                runs.map((run) => adviceRow(run, link))));
    });
    return panels.length > 0 && section("What should my game use?", h("div", { class: "advice" }, panelRow(panels)),
        !play && note("Add ", h("code", {}, "--play REPLAY"), " for an answer from your own game's entities."));
}

/** @param {Goal} goal Gives what was reached in the goal's own terms. */
export function reachedText({ ratio, reached }) {
    return ratio < 1 || reached < 1 ? `${timesText(1 / reached)} as long` : `${timesText(reached)} as fast`;
}

/** @param {Goal} goal */
export function goalBadge({ met }) {
    return met ? badge("met", "good") : badge("missed", "warn");
}

/**
 * @param {Race[]} races
 * @param {RaceLink} link
 */
export function goalsSection(races, link) {
    const aims = races.flatMap((race) => (race.goal ? { race, goal: race.goal } : []));
    const [met, missed] = [aims.filter(({ goal }) => goal.met), aims.filter(({ goal }) => !goal.met)];
    const table = (/** @type {typeof aims} */ some) => sheet(["Case", "", "Reached", "Goal"],
        some.map(({ race, goal }) =>
            [link(race, nameOfCase(race)), goalBadge(goal), reachedText(goal), `${goal.contender}: ${goal.text}`]));
    return aims.length > 0 && section("Goals", panelRow(h("div", { class: "panel goals" },
        missed.length > 0 && table(missed),
        met.length > 0 && h("details", { open: missed.length === 0 && met.length < 8 ? "" : undefined },
            h("summary", {}, `${counted(met.length, "goal")} met`), table(met)))));
}

/**
 * @param {Race[]} races
 * @param {RaceLink} link
 */
export function lossesSection(races, link) {
    const lost = races.filter((race) => standingOf(race) === "lost");
    return lost.length > 0 && section("Where we lose", panelRow(h("div", { class: "panel losses" },
        lost.map((race) => h("p", {}, link(race, nameOfCase(race)), " ", race.verdict.replace(/^We lose: /, ""))))));
}

/** @param {Bench} bench */
export function wrongNotices({ skipped }) {
    return skipped.filter((skip) => skip.wrong).map((skip) =>
        notice("bad", `${skip.contender} was not timed on ${nameOfCase(skip)}:`, `${skip.reason}.`));
}

/** @param {Bench} bench */
export function skippedSection({ skipped }) {
    const groups = groupsOf(skipped.filter((skip) => !skip.wrong), (skip) => `${skip.contender} ${skip.reason}`);
    return groups.length > 0 && section("Skipped", panelRow(h("div", { class: "panel" }, groups.map((group) =>
        h("p", {}, h("b", {}, group[0].contender), `, in ${counted(group.length, "case")}: ${group[0].reason}.`)))));
}
