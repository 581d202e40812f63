import { kBoxRow } from "../kit/boxes.js";
import { fill, h } from "../kit/dom.js";
import { nanoseconds, number } from "../kit/format.js";
import { button, note } from "../kit/parts.js";
import { keepPainted } from "../kit/theme.js";
import { tipBox } from "../kit/tip.js";
import { lanesOf, spanTip } from "./lanes.js";
import { kLanesTop, paintTimeline } from "./timeline_paint.js";

/** @import { Span } from "./lanes.js" */
/** @import { TimedPlay } from "./result.js" */

const kShortestView = 20;

/** The zones of each thread along the time of a play. It opens on the slowest tick. */
export class Timeline {
    #play;
    #lanes;
    #view;
    /** @type {Span | undefined} */
    #marked;
    #tip = tipBox();
    #canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": "Timeline" });
    #range = h("span", { class: "range", role: "status" });

    /** @param {TimedPlay} play */
    constructor(play) {
        this.#play = play;
        this.#lanes = lanesOf(play);
        const total = Math.max(kShortestView, ...play.timeline.map((thread) => thread.end_ns));
        this.#view = { from: 0, length: total, total };
        const hint = note("Drag to move, and double-click a box to zoom to it. The wheel zooms after a click, or ",
            "with Ctrl. Keys: ← and → move, + and − zoom, N and P go to the next and the previous tick, and 0 shows ",
            "the whole play.");
        this.element = h("div", { class: "viewer timeline" },
            h("div", { class: "toolbar" }, this.#range,
                button("Zoom in", () => this.#zoom(0.5)), button("Zoom out", () => this.#zoom(2)),
                button("Whole play", () => this.#look(0, total))),
            h("div", { class: "canvas" }, this.#canvas), this.#tip.element, hint);
        this.#canvas.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
        this.#canvas.addEventListener("pointerdown", (event) => this.#drag(event));
        this.#canvas.addEventListener("pointermove", (event) => this.#explain(event));
        this.#canvas.addEventListener("pointerleave", this.#tip.hide);
        this.#canvas.addEventListener("dblclick", (event) => this.#fit(this.#spanAt(event)));
        this.#canvas.addEventListener("keydown", (event) => this.#press(event));
        keepPainted(hint, () => this.#draw());
        this.#fit(this.#spanOfTick(play.worst[0]?.tick));
    }

    /** @param {number} tick Takes the reader to it. */
    visit(tick) {
        this.#fit(this.#spanOfTick(tick));
        this.#canvas.focus({ preventScroll: true });
        this.element.scrollIntoView({ block: "center" });
    }

    /** @param {number} tick */
    #spanOfTick(tick) {
        return this.#lanes[0].spans.find((span) => span.tick <= tick && tick <= span.last);
    }

    /** @param {MouseEvent} event */
    #spanAt({ offsetX, offsetY }) {
        const time = this.#view.from + this.#view.length * offsetX / this.#canvas.clientWidth;
        const holds = (/** @type {Span} */ span) => span.start <= time && time < span.end;
        return this.#lanes[Math.floor((offsetY - kLanesTop) / kBoxRow)]?.spans.find(holds) ??
            this.#lanes[0].spans.find((span) => span.kind === "gap" && holds(span));
    }

    /** @param {Span | undefined} span */
    #fit(span) {
        if (!span) return;
        this.#marked = span;
        const length = Math.max(kShortestView, 1.3 * (span.end - span.start));
        this.#look((span.start + span.end - length) / 2, length);
    }

    /**
     * @param {number} from
     * @param {number} length
     */
    #look(from, length) {
        const view = this.#view;
        view.length = Math.min(length, view.total);
        view.from = Math.max(0, Math.min(from, view.total - view.length));
        this.#tip.hide();
        this.#draw();
    }

    /** @param {number} factor Zooms, and centres on as much of the marked span as is in view, if any is. */
    #zoom(factor) {
        const { from, length } = this.#view;
        const start = Math.max(from, this.#marked?.start ?? Infinity);
        const end = Math.min(from + length, this.#marked?.end ?? 0);
        const centre = start <= end ? (start + end) / 2 : from + length / 2;
        const next = Math.max(kShortestView, length * factor);
        this.#look(centre - next / 2, next);
    }

    /**
     * @param {number} factor
     * @param {number} pivot What stays in place, from 0 at the left edge to 1 at the right.
     */
    #zoomAt(factor, pivot) {
        const { from, length } = this.#view;
        const next = Math.max(kShortestView, length * factor);
        this.#look(from + pivot * (length - next), next);
    }

    /** @param {number} share Of the view's width. */
    #pan(share) {
        this.#look(this.#view.from + share * this.#view.length, this.#view.length);
    }

    /** @param {number} direction Fits the next tick with detail on that side of the marked one. */
    #step(direction) {
        const tick = this.#marked?.tick ?? this.#play.first_tick;
        const beyond = this.#lanes[0].spans
            .filter((span) => span.kind === "tick" && (span.tick - tick) * direction > 0);
        this.#fit(beyond.at(direction > 0 ? 0 : -1));
    }

    /** @param {WheelEvent} event */
    #roll(event) {
        const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
        // Whoever only scrolls past must not be caught.
        if (!isSideways && !event.ctrlKey && document.activeElement !== this.#canvas) return;
        event.preventDefault();
        const width = this.#canvas.clientWidth;
        if (isSideways) this.#pan(event.deltaX / width);
        else this.#zoomAt(2 ** (event.deltaY / 200), event.offsetX / width);
    }

    /** @param {PointerEvent} grab */
    #drag(grab) {
        const { from, length } = this.#view;
        const dragging = new AbortController();
        const move = (/** @type {PointerEvent} */ event) =>
            this.#look(from - length * (event.clientX - grab.clientX) / this.#canvas.clientWidth, length);
        this.#canvas.setPointerCapture(grab.pointerId);
        this.#canvas.addEventListener("pointermove", move, { signal: dragging.signal });
        this.#canvas.addEventListener("lostpointercapture", () => dragging.abort(), { once: true });
        this.#explain(grab);
    }

    /** @param {PointerEvent} event */
    #explain(event) {
        const span = this.#spanAt(event);
        if (span) this.#tip.show(spanTip(this.#play, span), event.clientX, event.clientY);
        else this.#tip.hide();
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        /** @type {[string[], () => void][]} */
        const bindings = [
            [["arrowleft", "a"], () => this.#pan(-0.2)],
            [["arrowright", "d"], () => this.#pan(0.2)],
            [["+", "=", "w"], () => this.#zoom(0.5)],
            [["-", "s"], () => this.#zoom(2)],
            [["n"], () => this.#step(1)],
            [["p"], () => this.#step(-1)],
            [["0", "escape"], () => this.#look(0, this.#view.total)],
        ];
        const binding = bindings.find(([keys]) => keys.includes(event.key.toLowerCase()));
        if (!binding || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        binding[1]();
    }

    #draw() {
        const { from, length } = this.#view;
        const seen = this.#lanes[0].spans.filter((span) => span.end >= from && span.start <= from + length);
        const marked = seen.find((span) => span === this.#marked);
        const [first, last] = [seen.at(0), seen.at(-1)];
        const ticks = first && last ? ` across ticks ${number(first.tick)}–${number(last.last)}` : "";
        const lacks = marked?.kind === "gap" ? ", whose zones were not kept" : "";
        const at = marked && h("b", {}, `At ${marked.name}${lacks}. `);
        fill(this.#range, at, `${nanoseconds(length)} in view${ticks}`);
        if (this.#canvas.clientWidth > 0) paintTimeline(this.#canvas, this.#lanes, this.#view, this.#marked);
    }
}
