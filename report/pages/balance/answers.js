import { h } from "../kit/dom.js";
import { number, rough } from "../kit/format.js";
import { note, panelRow, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";

/** @import { Answer, Balance, EnemyAnswers } from "./result.js" */

/**
 * @param {Answer} answer
 * @param {number} most The damage per coin that gets the strongest colour.
 */
function answerCell({ reaches, level, damage_per_coin: value, best }, most) {
    if (!reaches) return h("div", { class: "answer blind", role: "img", "aria-label": "cannot hit" }, "–");
    return h("div", { class: best ? "answer best" : "answer", style: `--share: ${Math.round(100 * value / most)}%` },
        value < 10 ? value.toFixed(2) : rough(value), level > 0 && [" ", h("small", {}, `level\u00a0${level}`)]);
}

/** @param {EnemyAnswers} row */
function answerRow({ enemy, wave, count, towers }) {
    const best = towers.filter((answer) => answer.best);
    const pick = best.length > 0 ? h("b", {}, best.map(({ kind }) => kind).join(", "))
        : h("b", { class: "bad" }, "no answer");
    return [
        [`${enemy}: `, pick, " ", h("small", {}, `${number(count)} from wave ${wave}`)],
        ...towers.map((answer) => answerCell(answer, best[0]?.damage_per_coin ?? Infinity)),
    ];
}

/** @param {Balance} result */
export function answerSection({ answers }) {
    if (!answers?.length) return false;
    return section("Which tower answers which enemy",
        note("Each tower faces one kind of enemy alone, as it comes in the wave that sends most of it. A number is the",
            " damage per coin, upgrades included, at the level where that is highest. Compare the numbers along a row:",
            " the best is outlined.",
            answers.some(({ towers }) => towers.some(({ reaches }) => !reaches))
                && " A dash means that the tower cannot hit that enemy."),
        panelRow(h("div", { class: "panel answers" },
            sheet(["Enemy and best answer", ...answers[0].towers.map(({ kind }) => kind)],
                answers.map(answerRow)))));
}
