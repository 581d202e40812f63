import { h } from "../kit/dom.js";
import { gameClock, number, rough } from "../kit/format.js";
import { note, panel, panelRow, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { term } from "../kit/term.js";
import { waveRangeText } from "./result.js";
import { botLabel, stallNote, whiskerBar } from "./summary.js";

/** @import { Balance, Bot } from "./result.js" */

/**
 * What stands in place of the win rates if the level cannot be won.
 * @param {Balance} result
 * @param {NonNullable<Balance["endless"]>} endless
 */
export function enduranceSection({ bots, waves }, { from_wave: first, last_wave: last }) {
    const bandOf = (/** @type {Bot} */ bot) => bot.wave_band ?? [0, 0, 0];
    const furthest = Math.max(...bots.map((bot) => bandOf(bot)[2]));
    const row = (/** @type {Bot} */ bot) => {
        const [low, median, high] = bandOf(bot);
        const bar = whiskerBar(bot, [low / furthest, median / furthest, high / furthest]);
        return [botLabel(bot), bar, h("b", {}, number(median)), waveRangeText(bot)];
    };
    const middle = term("Middle 80%", "A tenth of the games end before this range of waves, and a tenth after it.");
    const survived = term("Survived", `The games that were stopped with home still standing, at wave ${number(last)} `
        + "(--waves) or at the time limit (--ticks).");
    const length = term("Length", "The game time that a game lasts on average, in minutes and seconds.");
    return section("How far each bot gets",
        note(first < waves ? `Waves ${first} to ${waves} repeat for ever.` : `Wave ${waves} repeats for ever.`),
        panelRow(
            h("div", { class: "panel odds" }, h("h3", {}, "The wave reached"),
                sheet(["Bot", "", "Median", middle], bots.map(row)), bots.map(stallNote)),
            panel("All its games", sheet(["Bot", "Mean wave", length, survived], bots.map((bot) =>
                [botLabel(bot), rough(bot.wave ?? 0), gameClock(bot.ticks), number(bot.survived ?? 0)])))));
}
