import { pageResult } from "./result.js";

export const kTicksPerSecond = pageResult.tick_rate ?? 60;

// One locale, so that a report reads the same to everyone who is sent its link.
const kGrouped = new Intl.NumberFormat("en-US");
const kCompact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const kRounded = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/** @param {number} value Gives "12,345". */
export function number(value) {
    return kGrouped.format(value);
}

/** @param {number} value Gives "12,345", and from ten million on "12.3M". */
export function compact(value) {
    return Math.abs(value) < 1e7 ? number(value) : kCompact.format(value);
}

/** @param {number} value Gives "+3", "0" or "−3". */
export function signed(value) {
    return (value > 0 ? "+" : value < 0 ? "−" : "") + number(Math.abs(value));
}

/**
 * Gives "1 replay" or "2 replays".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} seconds Gives three digits in the largest unit that fits, from "60 ns" to "1.5 h". */
export function duration(seconds) {
    /** @type {[string, number][]} */
    const units = [["h", 3600], ["min", 60], ["s", 1], ["ms", 1e-3], ["µs", 1e-6], ["ns", 1e-9]];
    // A unit fits what rounds to one of it, so that 999.7 ms is "1 s" and not "1,000 ms".
    const [unit, size] = units.find((entry) => Math.abs(seconds / entry[1]) >= 0.9995) ?? ["s", 1];
    return `${kRounded.format(seconds / size)}\u00a0${unit}`;
}

/** @param {number} ticks Gives the time that they take in a game, as a duration. */
export function playTime(ticks) {
    return duration(ticks / kTicksPerSecond);
}

/** @param {number} ns Gives it as a duration, and nothing as "0". */
export function nanoseconds(ns) {
    if (ns === 0) return "0";
    return Math.abs(ns) >= 1 ? duration(ns / 1e9) : `${kRounded.format(Number(ns.toFixed(2)))}\u00a0ns`;
}

/** @param {number} count Gives three or four digits in the largest unit that fits, from "12 B" to "1.5 GiB". */
export function bytes(count) {
    const units = ["B", "KiB", "MiB", "GiB", "TiB"];
    const power = Math.max(0, units.filter((_, index) => Math.abs(count) >= 1024 ** index).length - 1);
    const value = count / 1024 ** power;
    return `${Math.abs(value) < 1000 ? kRounded.format(value) : number(Math.round(value))}\u00a0${units[power]}`;
}

/** @param {number} value Gives three digits, as in "0.25" and "12.3K". */
export function rough(value) {
    return kCompact.format(value);
}

/**
 * Gives "42%", "4.2%" or "<0.1%".
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
    const share = whole > 0 ? 100 * part / whole : 0;
    if (share > 0 && share < 0.1) return "<0.1%";
    return `${number(Number(share.toFixed(Math.abs(share) < 10 ? 1 : 0)))}%`;
}

/** @param {number} tick Gives the game's clock at that tick, as in "1:05" and "1:02:05". */
export function gameClock(tick) {
    const seconds = Math.floor(tick / kTicksPerSecond);
    const two = (/** @type {number} */ value) => String(Math.floor(value) % 60).padStart(2, "0");
    const head = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
    return `${head}:${two(seconds)}`;
}

/** @param {number} least Gives the first of 1, 2, 5, 10, 20 and so on, fractions too, that is at least this. */
export function roundStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {string} text */
export function capitalised(text) {
    return text.replace(/^./, (first) => first.toUpperCase());
}

/** @param {(string | false | null | undefined)[]} sentences Joins those that there are. */
export function paragraph(sentences) {
    return sentences.filter(Boolean).join(" ");
}
