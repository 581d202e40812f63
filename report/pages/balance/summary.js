import { h } from "../kit/dom.js";
import { counted, gameClock, number, rough } from "../kit/format.js";
import { badge, command, listing, note, notice, panel, panelRow, section, tableHead } from "../kit/parts.js";
import { cssColour, swatch } from "../kit/theme.js";
import { intervalText, ratePercent } from "./result.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Balance, Bot, Solution, Typical } from "./result.js" */

/** @type {Record<string, string>} */
const kMeanings = {
    trivial: "It is won without trying.",
    easy: "A novice wins at least two games in three.",
    medium: "It takes a competent player to win two games in three.",
    hard: "It takes an expert to win two games in three.",
    brutal: "It can be won, but no bot wins two games in three.",
    unbeaten: "No bot won a game, which does not prove that nobody can.",
};

/** @type {Record<string, string>} */
const kFindingLeads = {
    spike: "Spike:", dominated: "Tower:", "worse-upgrade": "Upgrade:", stall: "Stall:", "no-damage": "Towers:",
};

/**
 * @param {Balance} result
 * @returns {Verdict}
 */
export function balanceVerdict({ ok, game, difficulty, runs, bots, requirements, findings, unsimulated }) {
    const unmet = requirements.filter(({ met }) => !met).length;
    const failure = unmet > 0 ? `${counted(unmet, "requirement")} not met` : "no win was found";
    const name = difficulty ? `${game} is ${difficulty}` : game;
    return {
        tone: !ok ? "bad" : findings.length + unsimulated.length > 0 || difficulty === "unbeaten" ? "warn" : "good",
        headline: ok ? name : `${name}: ${failure}`,
        detail: `${kMeanings[difficulty ?? ""] ?? ""} ${counted(bots.length, "bot")} played ${counted(runs, "game")}`
            + `${bots.length > 1 ? " each" : ""}.`,
    };
}

/** @param {Balance} result */
export function balanceNotices({ unsimulated, ignored_keys: ignored, requirements, findings }) {
    return [
        // The notice of ignored keys, which every page has, says the same more briefly.
        unsimulated.length > 0 && !ignored && h("div", { class: "notice warn unsimulated" },
            h("strong", {}, "Not simulated, so the real game may play otherwise:"),
            h("ul", {}, unsimulated.map(({ file, line, message }) =>
                h("li", {}, message, " ", h("span", { class: "note" }, `${file}:${line}`))))),
        ...requirements.map(({ check, met, found }) =>
            notice(met ? "good" : "bad", met ? "Met:" : "Not met:", h("code", {}, check), ` (it is ${found})`)),
        ...findings.map(({ code, message }) => notice("warn", kFindingLeads[code] ?? code, `${message}.`)),
    ];
}

/**
 * @param {Bot} bot
 * @param {number} index
 */
function oddsRow(bot, index) {
    const span = (/** @type {number} */ from, /** @type {number} */ to) =>
        `left: ${100 * from}%; width: ${100 * (to - from)}%`;
    return h("tr", {},
        h("th", { scope: "row", title: bot.summary }, swatch(index), bot.name),
        h("td", { class: "track" }, h("div", { "aria-hidden": true },
            h("span", { style: `${span(0, bot.win_rate)}; background: ${cssColour(index)}` }),
            h("i", { style: span(bot.win_rate_low, bot.win_rate_high) }))),
        h("td", {}, h("b", {}, ratePercent(bot.win_rate))),
        h("td", {}, intervalText(bot)),
        h("td", {}, bot.stalled > 0 ? badge(number(bot.stalled), "warn") : "0"),
        bot.home_hp !== undefined && [bot.home_hp, bot.leaks].map((mean) => h("td", {}, rough(mean))),
        h("td", {}, gameClock(bot.ticks)));
}

/** @param {Balance} result */
export function oddsSection({ bots, home_hp: full }) {
    const details = full === undefined ? [] : [`Home hp of ${number(full)}`, "Leaks"];
    const titles = ["Bot", "", "Wins", "95% interval", "Stalled", ...details, "Length"];
    return section("Who wins", panelRow(h("div", { class: "panel" },
        h("table", { class: "odds" }, tableHead(titles), h("tbody", {}, bots.map(oddsRow))))));
}

/**
 * @param {string} title
 * @param {Typical | null} game
 */
function typicalPanel(title, game) {
    if (!game) return panel(title, note("There was none."));
    const { bot, tick, wave, home_hp: hp, file, rerun } = game;
    const score = hp === undefined ? "" : ` in wave ${wave}, with ${number(hp)} home hp`;
    return panel(title,
        h("p", {}, `By ${bot}, at ${gameClock(tick)}${score}.`),
        file && note("Saved as ", h("code", {}, file)), command(rerun));
}

/** @param {Solution} solution */
function solutionPanel({ found, file, home_hp: hp, wave, plays, stopped_by: cause, build_order: order }) {
    const tried = counted(plays, "play");
    const story = found
        ? `The best of ${tried} keeps ${number(hp)} home hp${cause === "flawless" ? ", which is all" : ""}.`
        : `None in ${tried}, which does not prove that there is none. The best got to wave ${wave}.`;
    return panel(found ? "The best win found" : "No win found", h("p", {}, story),
        file && note("Saved as ", h("code", {}, file)),
        order.length > 0 && h("details", {}, h("summary", {}, `Its ${counted(order.length, "purchase")}`),
            listing(["Time", "Command"], order.map((step) => [gameClock(step.tick), step.do]))));
}

/** @param {Balance} result */
export function examplesSection({ typical_win: win, typical_loss: loss, solution }) {
    return section("Games to watch", panelRow(
        typicalPanel("A typical win", win), typicalPanel("A typical loss", loss), solution && solutionPanel(solution)));
}
