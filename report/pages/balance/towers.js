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
function towerPanel({ towers, findings, upgrades_by_tower: isByTower }, title, valueOf) {
    const isWeak = (/** @type {string} */ kind) =>
        findings.some(({ code, tower }) => code === "dominated" && tower === kind);
    const upgradeLead = isByTower ? "of which the last upgrade is" : "after an upgrade that costs";
    const rowsAt = (/** @type {number} */ x) => towers.flatMap(({ kind, levels }, index) => (levels[x] ? [{
        label: kind,
        colour: kFirstTowerColour + index,
        value: `${rough(levels[x].damage)} damage for ${number(levels[x].cost)} coins`
            + (x > 0 ? `, ${upgradeLead} ${number(levels[x].upgrade_cost)}` : ""),
    }] : []));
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
    const slowing = result.towers.filter(({ slows, stuns }) => slows || stuns).map(({ kind }) => kind);
    const verb = result.towers.some(({ stuns }) => stuns) ? "Slowing or stunning" : "Slowing";
    const price = result.upgrades_by_tower ? "a tower and its upgrades" : "a new tower's price";
    return section("How the towers compare",
        note("Each tower is tested alone on a good spot, against all waves, with enemy healing turned off.",
            result.endless && " Each of the listed waves comes once.",
            " Splash damage counts. Shots that miss, and damage beyond what kills an enemy, do not.",
            slowing.length > 0 && ` ${verb} enemies (${slowing.join(", ")}) also helps other towers, which this test`
                + " does not measure."),
        panelRow(
            towerPanel(result, `Damage per coin of ${price}`, (level) => level.damage_per_coin),
            towerPanel(result, "Total damage", (level) => level.damage)));
}
