import { chart } from "../kit/chart.js";
import { h } from "../kit/dom.js";
import { gameClock, number, rough } from "../kit/format.js";
import { bars, listing, note, panel, section } from "../kit/parts.js";
import { choice } from "./choice.js";
import { heatMap } from "./heat.js";
import { closestBot, ratePercent } from "./result.js";

/** @import { Balance, Bot } from "./result.js" */

const kMostBars = 12;

/** @param {Balance} result */
export function waveSection({ bots, waves, findings, home_hp: full }) {
    const shown = Math.min(waves, Math.max(...bots.map((bot) => bot.waves.length)) + 1);
    const tollsAt = (/** @type {number} */ x) => bots.flatMap((bot, colour) => {
        const toll = bot.waves[x];
        if (!toll) return [];
        const value = `${rough(toll.home_hp_lost / toll.reached)} hp, ${rough(toll.leaks / toll.reached)} leaks, `
            + `${number(toll.losses)} of ${number(toll.reached)} games lost`;
        return [{ label: bot.name, colour, value }];
    });
    return section("Where home is hurt", h("div", { class: "panels" }, panel("Home hp lost in each wave",
        note(`Of ${number(full)}, as the mean of the games that reach the wave. No bar stands where a bot never got.`),
        chart({
            label: "Home hp lost in each wave, by bot",
            x: { labels: Array.from({ length: shown }, (_, index) => `wave ${index + 1}`) },
            y: {},
            series: bots.map((bot) => ({
                label: bot.name,
                kind: "bar",
                points: bot.waves.map((toll) => ({ x: toll.wave - 1, y: toll.home_hp_lost / toll.reached })),
            })),
            marks: findings.filter(({ code }) => code === "spike")
                .map(({ wave = 1 }) => ({ x: wave - 1, label: "spike", tone: "bad" })),
            tip: (x) => ({ rows: tollsAt(x) }),
        }))));
}

/**
 * @param {Bot} bot
 * @param {number} colour
 * @param {"home_hp" | "coins"} key
 * @param {string} title
 */
function coursePanel(bot, colour, key, title) {
    const moments = bot.course.flatMap(({ tick, [key]: band }) => (band ? [{ x: tick / 60, band }] : []));
    return panel(title, chart({
        label: `${title} in ${bot.name}'s games over time`,
        x: { format: (seconds) => gameClock(seconds * 60), min: 0, max: (bot.course.at(-1)?.tick ?? 0) / 60 },
        y: {},
        height: 200,
        series: [
            { label: "8 games in 10", kind: "band", colour, points: moments.map(({ x, band }) => ({ x, low: band[0], y: band[2] })) },
            { label: "median", colour, points: moments.map(({ x, band }) => ({ x, y: band[1] })) },
        ],
    }));
}

/**
 * @param {string} title
 * @param {[string, number][]} counts
 * @param {string} more What is said of those that are not shown.
 */
function leakPanel(title, counts, more) {
    const most = [...counts].sort((a, b) => b[1] - a[1]).slice(0, kMostBars);
    const shown = counts.filter((entry) => most.includes(entry));
    if (shown.length === 0) return panel(title, note("Nothing leaked."));
    return panel(title, bars(shown.map(([label, count]) => ({ label, count, tone: "bad" }))),
        counts.length > shown.length && note(`${number(counts.length - shown.length)} more ${more} leak less.`));
}

/** @param {Bot} bot */
function spendingPanel({ towers, runs }) {
    const total = towers.reduce((sum, { coins }) => sum + coins, 0);
    const used = towers.filter(({ built, coins }) => built + coins > 0);
    return panel("What it buys", used.length === 0 ? note("Nothing.") : listing(["Tower", "Built", "Of coins", "Damage a coin"],
        used.map(({ kind, built, coins, damage }) =>
            [kind, rough(built / runs), ratePercent(total > 0 ? coins / total : 0), coins > 0 ? rough(damage / coins) : "free"])));
}

/** @param {Balance} result */
export function seasonSection({ bots, map }) {
    const mapOf = heatMap(map);
    const show = (/** @type {number} */ index) => {
        const bot = bots[index];
        const named = (/** @type {string} */ lead, /** @type {Record<string, number>} */ counts) =>
            Object.entries(counts).map(([name, count]) => /** @type {[string, number]} */ ([lead + name, count]));
        return [
            note(`${bot.summary}. Leaks are the sums of its ${number(bot.runs)} games.`),
            h("div", { class: "panels" }, coursePanel(bot, index, "home_hp", "Home hp"), coursePanel(bot, index, "coins", "Coins"),
                spendingPanel(bot)),
            h("div", { class: "panels" },
                leakPanel("Leaks by wave", bot.waves.filter(({ leaks }) => leaks > 0).map(({ wave, leaks }) => [`wave ${wave}`, leaks]), "waves"),
                leakPanel("Leaks by enemy", named("", bot.leaks_by_enemy), "kinds"),
                leakPanel("Leaks by spawn point", named("point ", bot.leaks_by_point), "points")),
            h("div", { class: "panels" }, mapOf(bot)),
        ];
    };
    return section("One bot's games", choice("Bot", bots.map(({ name }) => name), bots.indexOf(closestBot(bots)), show));
}
