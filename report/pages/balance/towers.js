import { chart } from "../kit/chart.js";
import { number, rough } from "../kit/format.js";
import { note, panel, panelRow, section } from "../kit/parts.js";

/** @import { Balance, Level } from "./result.js" */

/** Past the colours of the bots. */
const kFirstTowerColour = 4;
const kMostTipRows = 12;

/**
 * @param {Balance} result
 * @param {string} title
 * @param {(level: Level) => number | null} valueOf
 */
function towerPanel({ towers, findings }, title, valueOf) {
    const isWeak = (/** @type {string} */ kind) =>
        findings.some(({ code, tower }) => code === "dominated" && tower === kind);
    const rowsAt = (/** @type {number} */ x) => towers.map(({ kind, levels }, index) => ({
        label: kind,
        colour: kFirstTowerColour + index,
        value: `${rough(levels[x].damage)} damage for ${number(levels[x].cost)} coins`
            + (x > 0 ? `, after an upgrade that costs ${number(levels[x].upgrade_cost)}` : ""),
    }));
    const pointOf = (/** @type {Level} */ level) => {
        const y = valueOf(level);
        return y === null ? [] : [{ x: level.level, y }];
    };
    return panel(title, chart({
        label: `${title}, by tower and level`,
        x: { title: "upgrade level", whole: true },
        y: {},
        legend: true,
        series: towers.map(({ kind, levels }, index) => ({
            label: isWeak(kind) ? `${kind} (never the best buy)` : kind,
            colour: kFirstTowerColour + index,
            dots: true,
            points: levels.flatMap(pointOf),
        })),
        marks: findings.filter(({ code }) => code === "worse-upgrade")
            .map(({ level, tower }) => ({ x: level, label: `${tower} gets worse`, tone: "bad" })),
        tip: (x) => ({ title: `Upgrade level ${x}`, rows: rowsAt(x).slice(0, kMostTipRows) }),
    }));
}

/** @param {Balance} result */
export function towerSection(result) {
    if (!result.towers?.length) return false;
    const slowing = result.towers.filter(({ slows }) => slows).map(({ kind }) => kind);
    return section("How the towers compare",
        note("Each tower is tested alone on a good spot, against all waves, with enemy healing turned off.",
            " Splash damage counts. Shots that miss, and damage beyond what kills an enemy, do not.",
            slowing.length > 0 && ` Slowing enemies (${slowing.join(", ")}) also helps other towers, which this test`
                + " does not measure."),
        panelRow(
            towerPanel(result, "Damage per coin of a new tower's price", (level) => level.damage_per_coin),
            towerPanel(result, "Total damage", (level) => level.damage)));
}
