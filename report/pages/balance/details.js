import { chart } from "../kit/chart.js";
import { counted, gameClock, kTicksPerSecond, number, rough } from "../kit/format.js";
import { sumOf } from "../kit/lists.js";
import { bars, note, panel, panelRow, section } from "../kit/parts.js";
import { sheet } from "../kit/sheet.js";
import { term } from "../kit/term.js";
import { colourOf } from "../kit/theme.js";
import { choice } from "./choice.js";
import { heatMap } from "./heat.js";
import { closestBot, ratePercent } from "./result.js";

/** @import { Balance, Bot, WaveTotals } from "./result.js" */

const kMostBars = 12;

/**
 * @param {Balance} result
 * @param {string} title
 * @param {string} about
 * @param {(totals: WaveTotals) => number} amountOf
 */
function wavePanel({ bots, waves, endless, findings }, title, about, amountOf) {
    const furthest = Math.max(...bots.map((bot) => bot.waves.length));
    const shown = endless ? furthest : Math.min(waves, furthest + 1);
    const repeats = endless && shown > waves ? [{ x: waves, label: "waves repeat" }] : [];
    const areFew = shown <= kMostBars;
    const rowsAt = (/** @type {number} */ x) => bots.flatMap((bot) => {
        const totals = bot.waves[x];
        if (!totals) return [];
        const { reached, losses, leaks, home_hp_lost: lost } = totals;
        const value = `${rough(lost / reached)} hp lost, ${rough(leaks / reached)} leaks, `
            + `${number(losses)} of ${number(reached)} games lost`;
        return [{ label: bot.name, colour: colourOf(bot.name), value }];
    });
    return panel(title, note(about), chart({
        label: `${title}, by bot`,
        x: { title: "wave", labels: Array.from({ length: shown }, (_, index) => String(index + 1)) },
        y: { whole: true },
        series: bots.map((bot) => ({
            label: bot.name,
            colour: colourOf(bot.name),
            kind: areFew ? "bar" : "line",
            points: bot.waves.map((totals) => ({ x: totals.wave - 1, y: amountOf(totals) })),
        })),
        marks: [...repeats, ...findings.filter(({ code }) => code === "spike")
            .map(({ wave = 1 }) => ({ x: wave - 1, label: "difficulty spike", tone: /** @type {const} */ ("bad") }))],
        tip: (x) => ({ title: `Wave ${x + 1}`, rows: rowsAt(x) }),
    }));
}

/** @param {Balance} result */
export function waveSection(result) {
    return result.waves > 0 && section("Which waves are hard", panelRow(
        wavePanel(result, "Games lost in each wave",
            `Each bot played ${counted(result.runs, "game")}.`, (totals) => totals.losses),
        wavePanel(result, "Home hp lost in each wave",
            `Average of the games that reach it. Home has ${number(result.home_hp)} hp.`,
            (totals) => totals.home_hp_lost / totals.reached)));
}

/**
 * @param {Bot} bot
 * @param {"home_hp" | "coins"} key
 * @param {string} title
 */
function timelinePanel(bot, key, title) {
    const colour = colourOf(bot.name);
    const moments = bot.course.flatMap(({ tick, [key]: band }) => (band ? [{ x: tick / kTicksPerSecond, band }] : []));
    const spread = moments.map(({ x, band }) => ({ x, low: band[0], y: band[2] }));
    const lastSecond = (bot.course.at(-1)?.tick ?? 0) / kTicksPerSecond;
    return panel(title, note("The line is the median game. The shaded band holds the middle 80% of games."), chart({
        label: `${title} in ${bot.name}'s games over time`,
        x: { title: "game time", format: (seconds) => gameClock(seconds * kTicksPerSecond), min: 0, max: lastSecond },
        y: {},
        height: 200,
        legend: false,
        series: [
            { label: "middle 80% of games", kind: "band", colour, points: spread },
            { label: "median", colour, points: moments.map(({ x, band }) => ({ x, y: band[1] })) },
        ],
    }));
}

/**
 * @param {string} title
 * @param {[string, number][]} counts
 * @param {string} noun What is counted, in the singular.
 */
function leakPanel(title, counts, noun) {
    const most = [...counts].sort((a, b) => b[1] - a[1]).slice(0, kMostBars);
    const shown = counts.filter((entry) => most.includes(entry));
    if (shown.length === 0) return panel(title, note("No enemy reached home."));
    const left = counts.length - shown.length;
    return panel(title, bars(shown.map(([label, count]) => ({ label, count, tone: "bad" }))),
        left > 0 && note(`This leaves out ${counted(left, noun)} with fewer leaks.`));
}

/** @param {Bot} bot */
function spendingPanel({ towers, runs }) {
    // A kind can return more than was spent on it, if another kind became it and was then sold.
    const total = sumOf(towers.map(({ coins }) => Math.max(coins, 0)));
    const rows = towers.filter(({ built, coins, damage }) => built > 0 || coins > 0 || damage > 0)
        .map(({ kind, built, coins, damage }) => [
            kind,
            rough(built / runs),
            ratePercent(coins > 0 ? coins / total : 0),
            coins > 0 ? rough(damage / coins) : "free",
        ]);
    const titles = [
        "Tower",
        term("Built", "How many the bot builds in an average game."),
        term("Spending", "This tower's share of all the coins that the bot spends, upgrades included, less what "
            + "selling returns."),
        term("Damage/coin", "The damage that these towers dealt, divided by the coins spent on them."),
    ];
    return panel("What it buys", rows.length === 0 ? note("It buys nothing.") : sheet(titles, rows));
}

/** @param {Balance} result */
export function botSection(result) {
    const { bots, map } = result;
    if (!map) return false;
    const mapOf = heatMap(map);
    const show = (/** @type {number} */ index) => {
        const bot = bots[index];
        const named = (/** @type {string} */ lead, /** @type {Record<string, number>} */ counts) =>
            Object.entries(counts).map(([name, count]) => /** @type {[string, number]} */ ([lead + name, count]));
        const leaky = bot.waves.filter(({ leaks }) => leaks > 0);
        return [
            note(`${bot.name}: ${bot.summary}.`),
            panelRow(timelinePanel(bot, "home_hp", "Home hp"), timelinePanel(bot, "coins", "Unspent coins"),
                spendingPanel(bot)),
            note(`A leak is an enemy that reaches home. These are the totals of ${counted(bot.runs, "game")}.`),
            panelRow(
                leakPanel("Leaks by wave", leaky.map(({ wave, leaks }) => [`wave ${wave}`, leaks]), "wave"),
                leakPanel("Leaks by enemy", named("", bot.leaks_by_enemy), "kind"),
                leakPanel("Leaks by spawn point", named("point ", bot.leaks_by_point), "point")),
            panelRow(mapOf(bot)),
        ];
    };
    return section("One bot's games", choice("Bot", bots.map(({ name }) => name), closestBot(result), show));
}
