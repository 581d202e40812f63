import { fillBox, freshCanvas, kBoxRow, labelBox, outlineBox } from "../kit/boxes.js";
import { visible } from "../kit/dom.js";
import { nanoseconds, roundStep } from "../kit/format.js";
import { ink } from "../kit/theme.js";

/** @import { Box } from "../kit/boxes.js" */
/** @import { Lane, Span } from "./lanes.js" */
/** @typedef {{from: number, length: number, total: number}} Stretch The part of the play that is in view. */

/** The room above the lanes, for the overview and the ruler. */
export const kLanesTop = 34;
const kLeastRulerGapPx = 90;

/**
 * A strip that shows where the view lies in the play, and below it times from the view's left edge.
 * @param {CanvasRenderingContext2D} pen
 * @param {Stretch} view
 * @param {number} width
 * @param {number} height
 */
function paintRuler(pen, { from, length, total }, width, height) {
    pen.fillStyle = ink("line");
    pen.fillRect(0, 0, width, 5);
    pen.fillStyle = ink("info");
    pen.fillRect(Math.min(width * from / total, width - 4), 0, Math.max(4, width * length / total), 5);

    const step = roundStep(kLeastRulerGapPx * length / width);
    for (let index = 0; index * step < length; index += 1) {
        const x = Math.round(width * index * step / length);
        pen.fillStyle = ink("line", 0.6);
        pen.fillRect(x, 14, 1, height);
        pen.fillStyle = ink("plain");
        if (x + 60 < width) pen.fillText(index ? `+${nanoseconds(index * step)}` : nanoseconds(from), x + 4, 21);
    }
}

/**
 * Hatches the lanes below ticks that have no detail.
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {number} height
 */
function paintGap(pen, { left, right, top }, height) {
    pen.save();
    pen.beginPath();
    pen.rect(left, top + kBoxRow, right - left - 1, height);
    pen.clip();
    pen.beginPath();
    for (let x = left; x < right + height; x += 9) {
        pen.moveTo(x, 0);
        pen.lineTo(x - height, height);
    }
    pen.strokeStyle = ink("muted", 0.4);
    pen.stroke();
    pen.restore();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Lane[]} lanes
 * @param {Stretch} view
 * @param {Span | undefined} marked
 */
export function paintTimeline(canvas, lanes, view, marked) {
    const height = kLanesTop + lanes.length * kBoxRow;
    const width = canvas.clientWidth;
    const pen = freshCanvas(canvas, height);
    const pixelOf = (/** @type {number} */ ns) => Math.max(0, Math.min(width, width * (ns - view.from) / view.length));
    paintRuler(pen, view, width, height);
    lanes.forEach(({ title, spans }, row) => {
        const top = kLanesTop + row * kBoxRow;
        pen.fillStyle = ink("plain");
        if (title) pen.fillText(visible(title), 4, top + kBoxRow / 2 + 1);
        let painted = -1;
        for (const span of spans) {
            if (span.end < view.from || span.start > view.from + view.length) continue;
            const box = { left: pixelOf(span.start), right: pixelOf(span.end), top };
            if (span === marked) outlineBox(pen, box);
            // A pixel takes the colour of the span that covers its middle, so that crowds keep their proportions.
            if (box.right - box.left < 3) [box.left, box.right] = [Math.round(box.left), Math.round(box.right)];
            if (box.right <= box.left && box.left <= painted + 2) continue;
            painted = box.right;
            fillBox(pen, box, span.colour, span.kind === "gap" ? 0.15 : 0.5);
            if (span.kind === "gap" && box.right - box.left > 6) paintGap(pen, box, height);
            if (box.right - box.left < 30) continue;
            if (span.kind === "gap") labelBox(pen, box, "no detail", span.name);
            else labelBox(pen, box, span.name, nanoseconds(span.end - span.start));
        }
    });
}
