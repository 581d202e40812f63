import { h } from "../kit/dom.js";
import { counted, paragraph } from "../kit/format.js";
import { jumpLink } from "../kit/jump.js";
import { groupsOf } from "../kit/lists.js";
import { badge, note, notice, panelRow, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { caseTitle } from "./names.js";
import { nameOfCase, standingOf, timesText } from "./result.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Bench, Goal, Race } from "./result.js" */

/** @param {Race[]} races Gives how Redoubt did against other libraries, as a headline and its rest, if it met any. */
function standingSentences(races) {
    const [won, tied, lost] = ["won", "tied", "lost"].map((standing) =>
        races.filter((race) => standingOf(race) === standing).length);
    const all = counted(won + tied + lost, "case");
    const rest = [tied > 0 && `ties in ${tied}`, lost > 0 && `is slower in ${lost}`].filter(Boolean).join(" and ");
    if (won > 0) return [`Redoubt is faster than the other libraries in ${won} of ${all}`, rest && `It ${rest}.`];
    if (lost > 0) return [`Another library is faster in ${lost} of ${all}`, tied > 0 ? `Redoubt ties in ${tied}.` : ""];
    return tied > 0 ? [`Redoubt ties with the fastest other library in ${all}`] : null;
}

/**
 * @param {Race[]} races
 * @returns {Verdict}
 */
export function benchVerdict(races) {
    const wrong = races.flatMap((race) => race.skips).find((skip) => skip.wrong);
    if (wrong) {
        const detail = `In the case ${nameOfCase(wrong)}, ${wrong.reason}.`;
        return { tone: "bad", headline: `${wrong.contender} gave a wrong result`, detail };
    }
    const goals = races.flatMap(({ goal }) => goal ?? []);
    const met = goals.filter((goal) => goal.met).length;
    const goalsMet = goals.length > 0 && `meets ${met} of ${counted(goals.length, "speed goal")}`;
    const skipped = [...new Set(races.flatMap((race) => race.skips).map((skip) => skip.contender))];
    const standing = standingSentences(races);
    return {
        tone: races.some((race) => standingOf(race) === "lost") || met < goals.length ? "warn" : "good",
        headline: standing?.[0] ?? (goalsMet ? `Redoubt ${goalsMet}` : `Timed ${counted(races.length, "case")}`),
        detail: paragraph([
            races.length === 1 && races[0].verdict,
            standing ? standing[1] : "No other library was timed.",
            standing && goalsMet && `Redoubt ${goalsMet}.`,
            skipped.length > 0 && `Skipped in some or all cases: ${skipped.join(", ")}.`,
            races.length > 1 && "A case is one workload at one size.",
        ]),
    };
}

/** @param {Bench} bench */
export function benchNotices({ quick, skipped }) {
    return [
        quick && notice("warn", "This was a quick run, so its times are rough.",
            "It has fewer cases and fewer repetitions. Run it without ", h("code", {}, "--quick"),
            " before you rely on a small difference."),
        ...skipped.filter((skip) => skip.wrong).map((skip) =>
            notice("bad", `${skip.contender} was not timed in ${nameOfCase(skip)}:`, `${skip.reason}.`)),
    ];
}

/** @param {Goal} goal Gives what was measured in the goal's own terms. */
export function reachedText({ ratio, reached, met }) {
    if (ratio === 1 && reached < 1 && met) return "a tie";
    return ratio < 1 || reached < 1 ? `${timesText(1 / reached)} as long` : `${timesText(reached)} as fast`;
}

/** @param {Goal} goal */
export function goalBadge({ met }) {
    return met ? badge("met", "good") : badge("missed", "warn");
}

/** @param {Race} race */
function caseLink(race) {
    return jumpLink(caseTitle(race), nameOfCase(race));
}

/** @param {Race[]} races */
export function goalsSection(races) {
    const aims = races.flatMap((race) => (race.goal ? { race, goal: race.goal } : []));
    const [met, missed] = [aims.filter(({ goal }) => goal.met), aims.filter(({ goal }) => !goal.met)];
    const table = (/** @type {typeof aims} */ some) => sheet(["Case", "Goal", "Measured", "Result"],
        some.map(({ race, goal }) =>
            [caseLink(race), `${goal.contender}: ${goal.text}`, reachedText(goal), goalBadge(goal)]));
    return aims.length > 0 && section("Speed goals", panelRow(h("div", { class: "panel goals" },
        note("These are the targets that Redoubt sets for its own code. Missing one does not fail the command."),
        missed.length > 0 && table(missed),
        met.length > 0 && h("details", { open: missed.length === 0 && met.length < 8 ? "" : undefined },
            h("summary", {}, `${counted(met.length, "goal")} met`), table(met)))));
}

/** @param {Race[]} races */
export function lossesSection(races) {
    const rows = [["lost", "slower"], ["tied", "tie"]].flatMap(([standing, word]) =>
        races.filter((race) => standingOf(race) === standing).map((race) =>
            h("p", {}, badge(word, standing === "lost" ? "warn" : "info"), " ", caseLink(race), ": ", race.verdict)));
    return rows.length > 0 &&
        section("Where Redoubt is not ahead", panelRow(h("div", { class: "panel losses" }, rows)));
}

/** @param {Bench} bench */
export function skippedSection({ skipped }) {
    const groups = groupsOf(skipped.filter((skip) => !skip.wrong), (skip) => `${skip.contender} ${skip.reason}`);
    return groups.length > 0 && section("Skipped", panelRow(h("div", { class: "panel" }, groups.map((group) =>
        h("p", {}, h("b", {}, group[0].contender),
            ` was skipped in ${counted(group.length, "case")}, because ${group[0].reason}.`)))));
}
