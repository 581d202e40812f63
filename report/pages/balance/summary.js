import { h } from "../kit/dom.js";
import { counted, gameClock, number, paragraph, rough } from "../kit/format.js";
import { cards, command, listing, note, notice, panel, panelRow, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { term } from "../kit/term.js";
import { colourOf, cssColour, swatch } from "../kit/theme.js";
import { closestBot, intervalText, ratePercent } from "./result.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Balance, Band, Bot, Solution, Typical } from "./result.js" */

const kWaveMeasure = "The wave in which one bot loses the most home hp, averaged over its games that reach the wave. "
    + "That bot is the one whose win rate is closest to 50%, or that gets furthest on an endless level. Home hp is "
    + "the health of the player's base. Waves that fewer than a tenth of the games reach are left out.";
const kTowerMeasure = "Towers are ranked by the damage that one of them deals when it faces all waves alone, without "
    + "upgrades, divided by its price. A free tower counts as costing one coin. The help that slowing or stunning "
    + "enemies gives to other towers is not counted.";

/** @type {Record<string, string>} */
const kFindingLeads = {
    spike: "Difficulty spike:",
    dominated: "Weak tower:",
    "worse-upgrade": "Harmful upgrade:",
    stall: "Games that never end:",
    "no-damage": "No damage:",
    "unanswered-enemy": "Unanswered enemy:",
};

/**
 * @param {Balance} result
 * @returns {Verdict}
 */
export function balanceVerdict(result) {
    const { ok, game, difficulty, runs, bots, requirements, findings, unsimulated, highlights } = result;
    const unmet = requirements.filter(({ met }) => !met).length;
    const failure = unmet > 0 ? `${counted(unmet, "requirement")} not met` : "no win was found";
    const name = difficulty ? `${game} is ${difficulty}` : game;
    const closest = bots[closestBot(result)];
    const unrated = result.endless ? `${game}: ${closest.name} reaches wave ${highlights[0][1]}`
        : `${game}: ${closest.name} wins ${ratePercent(closest.win_rate)} of its games`;
    return {
        tone: !ok ? "bad" : findings.length + unsimulated.length > 0 || difficulty === "unbeaten" ? "warn" : "good",
        headline: !ok ? `${name}: ${failure}` : difficulty ? name : unrated,
        detail: paragraph([
            !difficulty && !result.endless && "The difficulty is not rated.",
            highlights[0][2],
            `${counted(bots.length, "bot")} played ${counted(runs, "game")}${bots.length > 1 ? " each" : ""}.`,
        ]),
    };
}

/** @param {Balance} result Gives the main answers, and what the reader must know to judge them. */
export function balanceOpening({ unsimulated, ignored_keys: ignored, requirements, findings, highlights }) {
    const answers = highlights.slice(1).map(([topic, value, meaning]) =>
        ({ label: term(topic, topic.endsWith("wave") ? kWaveMeasure : kTowerMeasure), value, note: meaning }));
    return [
        // The notice of ignored keys, which every page has, says the same more briefly.
        unsimulated.length > 0 && !ignored && h("div", { class: "notice warn unsimulated" },
            h("strong", {}, "These keys are not simulated, so the real game may play differently:"),
            h("ul", {}, unsimulated.map(({ file, line, message }) =>
                h("li", {}, message, " ", h("span", { class: "note" }, `${file}:${line}`))))),
        answers.length > 0 && cards(answers),
        ...requirements.map(({ check, met, found }) => notice(met ? "good" : "bad",
            met ? "Requirement met:" : "Requirement not met:", h("code", {}, check), ` (it is ${found})`)),
        ...findings.map(({ code, message }) => notice("warn", kFindingLeads[code] ?? code, `${message}.`)),
    ];
}

/** @param {Bot} bot Gives its name in its colour, and what it does. */
export function botLabel({ name, summary }) {
    return h("span", {}, swatch(colourOf(name)), summary ? term(name, `${summary}.`) : name);
}

/**
 * A bar in a bot's colour, with a whisker.
 * @param {Bot} bot
 * @param {Band} shares Of the whole width: where the whisker begins, where the bar ends and where the whisker does.
 */
export function whiskerBar(bot, [low, value, high]) {
    const span = (/** @type {number} */ from, /** @type {number} */ to) =>
        `left: ${100 * from}%; width: ${100 * (to - from)}%`;
    return h("div", { class: "track", "aria-hidden": true },
        h("span", { style: `${span(0, value)}; background: ${cssColour(colourOf(bot.name))}` }),
        h("i", { style: span(low, high) }));
}

/** @param {Bot} bot Tells of its games that came to a standstill. */
export function stallNote({ name, stalled, waiting = 0 }) {
    return stalled + waiting > 0 && note(paragraph([
        stalled > 0 && `${number(stalled)} of ${name}'s games never ended. They count as neither wins nor losses.`,
        waiting > 0
            && `In ${counted(waiting, "game")}, ${name} did not call the next wave, which is no fault of the level.`,
    ]));
}

/** @param {Balance} result Gives two tables, so that a phone has room for every number. */
export function oddsSection({ bots, home_hp: full }) {
    const interval = term("95% interval", "The true win rate lies in this range with 95% confidence. It gets "
        + "narrower with more games (--runs).");
    const details = full === undefined ? [] : [
        term("Home hp left", `The health of the player's base at the end of a game, out of ${number(full)}.`),
        term("Leaks", "Enemies that reached home."),
    ];
    const length = term("Length", "The game time that a game lasts, in minutes and seconds.");
    const bar = (/** @type {Bot} */ bot) => whiskerBar(bot, [bot.win_rate_low, bot.win_rate, bot.win_rate_high]);
    const means = (/** @type {Bot} */ bot) => (full === undefined ? [] : [bot.home_hp, bot.leaks].map(rough));
    return section("Who wins", panelRow(
        h("div", { class: "panel odds" }, h("h3", {}, "Win rates"),
            sheet(["Bot", "", "Wins", interval], bots.map((bot) =>
                [botLabel(bot), bar(bot), h("b", {}, ratePercent(bot.win_rate)), intervalText(bot)])),
            bots.map(stallNote)),
        panel("The average game", sheet(["Bot", ...details, length], bots.map((bot) =>
            [botLabel(bot), ...means(bot), gameClock(bot.ticks)])))));
}

/**
 * @param {string} title
 * @param {Typical | null} game
 */
function typicalPanel(title, game) {
    if (!game) return panel(title, note("No game ended this way."));
    const { bot, tick, wave, home_hp: hp, file, rerun } = game;
    const score = hp === undefined ? "" : ` in wave ${wave}, with ${number(hp)} home hp left`;
    return panel(title,
        h("p", {}, `This game of the ${bot} bot ends at ${gameClock(tick)}${score}.`),
        note(file && h("span", {}, "It is saved as ", h("code", {}, file), ". "), "To play it again:"), command(rerun));
}

/**
 * @param {Solution} solution
 * @param {boolean} isEndless
 */
function solutionPanel({ found, file, home_hp: hp, wave, plays, stopped_by: cause, build_order: order }, isEndless) {
    const tried = counted(plays, "play");
    const story = found
        ? `The best of ${tried} keeps ${number(hp)} home hp${cause === "flawless" ? ", which is all of it" : ""}.`
        : `None of ${tried} won, which does not prove that a win is impossible. The best reached wave ${wave}.`;
    const title = isEndless ? "The best play found" : found ? "The best win found" : "No win found";
    return panel(title,
        h("p", {}, isEndless ? `The best of ${tried} reaches wave ${wave} with ${number(hp)} home hp left.` : story),
        file && note("Saved as ", h("code", {}, file)),
        order.length > 0 && h("details", {}, h("summary", {}, `Show its ${counted(order.length, "command")}`),
            listing(["Time", "Command"], order.map((step) => [gameClock(step.tick), step.do]))));
}

/** @param {Balance} result */
export function examplesSection({ typical_win: win, typical_loss: loss, solution, endless }) {
    return section("Games to watch", panelRow(!endless && typicalPanel("A typical win", win),
        typicalPanel("A typical loss", loss), solution && solutionPanel(solution, Boolean(endless))));
}
