import { chart } from "../kit/chart.js";
import { number, rough } from "../kit/format.js";
import { note, panel, panelRow, section } from "../kit/parts.js";

/** @import { Balance, Level } from "./result.js" */

/** Past the colours of the bots. */
const kFirstTowerColour = 5;
const kMostTipRows = 12;

/**
 * @param {Balance} result
 * @param {string} title
 * @param {(level: Level) => number | null} valueOf
 */
function towerPanel({ towers, findings }, title, valueOf) {
    const nameOf = (/** @type {string} */ kind) =>
        (findings.some(({ code, tower }) => code === "dominated" && tower === kind) ? `${kind} (dominated)` : kind);
    const rowsAt = (/** @type {number} */ x) => towers.map(({ kind, levels }, index) => ({
        label: kind,
        colour: kFirstTowerColour + index,
        value: `${rough(levels[x].damage)} hp for ${number(levels[x].cost)} coins`
            + (x > 0 ? `, after an upgrade of ${number(levels[x].upgrade_cost)}` : ""),
    }));
    const pointOf = (/** @type {Level} */ level) => {
        const y = valueOf(level);
        return y === null ? [] : [{ x: level.level, y }];
    };
    return panel(title, chart({
        label: `${title}, by tower and level`,
        x: { title: "level", whole: true },
        y: {},
        legend: true,
        series: towers.map(({ kind, levels }, index) => ({
            label: nameOf(kind),
            colour: kFirstTowerColour + index,
            dots: true,
            points: levels.flatMap(pointOf),
        })),
        marks: findings.filter(({ code }) => code === "worse-upgrade")
            .map(({ level, tower }) => ({ x: level, label: `${tower} worse`, tone: "bad" })),
        tip: (x) => ({ title: `Level ${x}`, rows: rowsAt(x).slice(0, kMostTipRows) }),
    }));
}

/** @param {Balance} result */
export function towerSection(result) {
    if (!result.towers?.length) return false;
    const slowing = result.towers.filter(({ slows }) => slows).map(({ kind }) => kind);
    return section("What towers are worth",
        note("One tower faces all the waves alone from a good spot, with no healing.",
            " Misses, splash and overkill count.",
            slowing.length > 0 && ` What the slow of ${slowing.join(" and ")} does for other towers does not.`),
        panelRow(
            towerPanel(result, "Damage per coin of a new tower", (level) => level.damage_per_coin),
            towerPanel(result, "Damage", (level) => level.damage)));
}
