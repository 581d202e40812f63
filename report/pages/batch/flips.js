import { h } from "../kit/dom.js";
import { gameClock, number, paragraph } from "../kit/format.js";
import { badge, button, command, growingList, note, picture, section } from "../kit/parts.js";
import { hasFlipped, outcomeText, outcomeTone } from "./changes.js";

/** @import { View } from "../kit/view.js" */
/** @import { Batch, Replay } from "./result.js" */

const kFlipsAtOnce = 6;

/** @param {Replay} replay Gives the command that films a flipped play, with a word on what it does. */
export function watchCommand({ watch }) {
    return watch && h("div", { class: "captioned" }, note("To watch it, make a video:"), command(watch));
}

/** @param {{tick?: number, home_hp?: number}} end */
function endText({ tick = 0, home_hp: hp }) {
    return `at ${gameClock(tick)}${hp === undefined ? "" : ` with ${number(hp)} home hp`}`;
}

/**
 * @param {Replay} replay
 * @param {(view: Partial<View>) => void} show
 */
function flipEntry(replay, show) {
    const { file, previous, picture: frame, newly_refused_commands: [refused] = [] } = replay;
    return h("article", { class: "flip" },
        h("div", {},
            h("h3", {}, badge(outcomeText(replay) ?? "", outcomeTone(replay)), " ",
                button(file, () => show({ filter: "flipped", open: String(replay.index) }), "link")),
            h("p", {}, paragraph([
                `It now ends ${endText(replay)}. The recording ended ${endText(previous ?? {})}.`,
                refused && `The first command that is now refused is “${refused.do}” at ${gameClock(refused.tick)}: `
                    + `${refused.reason}.`,
            ])),
            watchCommand(replay)),
        frame && picture(frame, `${file} at tick ${frame.tick}`));
}

/**
 * Those with a picture come first.
 * @param {Batch} batch
 * @param {(view: Partial<View>) => void} show
 */
export function flipsSection({ results }, show) {
    const flips = results.filter(hasFlipped).sort((a, b) => Number(!a.picture) - Number(!b.picture));
    const bare = flips.filter((replay) => !replay.picture).length;
    return flips.length > 0 && section("Flipped outcomes",
        bare > 0 && bare < flips.length
            && note(`There is no picture for ${number(bare)} of them. Raise --max-pictures to get more.`),
        growingList(flips, kFlipsAtOnce, (replay) => flipEntry(replay, show)));
}
