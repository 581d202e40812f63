import { h } from "../kit/dom.js";
import { compact, counted, gameClock, nanoseconds, number, rough } from "../kit/format.js";
import { badge, button, command, facts, growingList, note, picture, section } from "../kit/parts.js";
import { shareBar, sheet } from "../kit/sheet.js";
import { entitiesIn } from "../measure/result.js";
import { culpritOf, zoneColours } from "./result.js";

/** @import { Profile, TimedPlay, WorstTick } from "./result.js" */

/** Zones that took less than this share of a tick are folded away. */
const kTrivialShare = 0.02;

/**
 * @param {TimedPlay} play
 * @param {WorstTick} tick
 */
function tickZones(play, tick) {
    const colourOf = zoneColours(play);
    const table = (/** @type {WorstTick["zones"]} */ zones) => sheet(["Zone", "Share", "Total", "Self"],
        zones.map(({ name, depth, calls, total_ns: total, self_ns: self }) => [
            h("span", { style: `margin-left: ${depth * 0.8}rem` }, name, calls > 1 && ` ×${number(calls)}`),
            shareBar(total, tick.ns, colourOf(name)), nanoseconds(total), nanoseconds(self),
        ]));
    const weighty = tick.zones.filter((zone) => zone.total_ns >= kTrivialShare * tick.ns);
    const showAll = () => {
        holder.replaceChildren(table(tick.zones));
        holder.focus();
    };
    const holder = h("div", { tabindex: -1 }, table(weighty),
        weighty.length < tick.zones.length && button(`Show all ${tick.zones.length} zones`, showAll, "link"));
    return holder;
}

/**
 * @param {TimedPlay} play
 * @param {WorstTick} tick
 */
function tickWork(play, tick) {
    return facts(Object.entries(tick.counters).map(([name, count]) => {
        const mean = h("span", { class: "note" }, ` (mean ${rough(play.counters[name] / play.ticks)})`);
        return [name.replaceAll("_", " "), count > 0 && h("span", {}, compact(count), mean)];
    }));
}

/**
 * @param {Profile} profile
 * @param {TimedPlay} play
 * @param {WorstTick} tick
 * @param {((tick: number) => void) | false} visit
 */
function worstTick(profile, play, tick, visit) {
    const culprit = culpritOf(play, tick);
    const scene = [
        gameClock(tick.tick),
        tick.wave > 0 && `wave ${tick.wave}`,
        ...entitiesIn(tick).map(([kind, count]) => count > 0 && `${kind}\u00a0${number(count)}`),
        tick.commands > 0 && counted(tick.commands, "command"),
    ];
    return h("div", { class: "worst" },
        h("div", {},
            h("h3", {}, `Tick ${number(tick.tick)} `,
                badge(nanoseconds(tick.ns), tick.ns > profile.tick_budget_ns ? "bad" : "info"),
                visit && button("Show in the timeline", () => visit(tick.tick), "link")),
            culprit && h("p", {}, h("b", {}, culprit.name), ` took ${nanoseconds(culprit.ns)} of its own, against `,
                `${nanoseconds(culprit.usual)} in the mean tick.`),
            tickZones(play, tick),
            tickWork(play, tick),
            command(tick.command)),
        h("div", {}, tick.picture && picture(tick.picture, `The game at tick ${tick.tick}`),
            note(scene.filter(Boolean).join(" · "))));
}

/**
 * @param {Profile} profile
 * @param {TimedPlay} play
 * @param {((tick: number) => void) | false} visit
 */
export function worstSection(profile, play, visit) {
    return play.worst.length > 0 &&
        section("Worst ticks", growingList(play.worst, 3, (tick) => worstTick(profile, play, tick, visit)));
}
