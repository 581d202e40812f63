import { fillBox, freshCanvas, kBoxRow, labelBox, outlineBox } from "./boxes.js";
import { fill, h } from "./dom.js";
import { percent } from "./format.js";
import { button, note } from "./parts.js";
import { keepPainted } from "./theme.js";
import { tipBox } from "./tip.js";

/** @import { Box } from "./boxes.js" */
/** @import { Colour } from "./theme.js" */
/** @import { TipRow } from "./tip.js" */

/**
 * @typedef {object} FlameNode
 * @property {number} parent An earlier index, or -1.
 * @property {string} name
 * @property {number} value With that of its children.
 * @property {Colour} colour
 * @property {string} [place] Its file and line.
 * @property {TipRow[]} [rows] More to tell about it.
 */

/** @typedef {{measure: string, format: (value: number) => string, nodes: FlameNode[]}} FlameSpec */
/** @typedef {{node: FlameNode, above?: Flame, below: Flame[], depth: number, start: number, size: number}} Flame */

/**
 * Gives the root, with the widest child first at each level.
 * @param {FlameNode[]} nodes
 */
function layOutFlames(nodes) {
    const total = nodes.reduce((sum, node) => sum + (node.parent < 0 ? node.value : 0), 0);
    const flameOf = (/** @type {FlameNode} */ node) =>
        /** @type {Flame} */ ({ node, below: [], depth: 0, start: 0, size: node.value });
    const root = flameOf({ parent: -1, name: "all", value: total, colour: "muted" });
    const flames = nodes.map(flameOf);
    for (const flame of flames) {
        flame.above = flames[flame.node.parent] ?? root;
        if (flame.size > 0) flame.above.below.push(flame);
    }
    for (const flame of [root, ...flames]) {
        // Rounding may leave children a little wider than their parent.
        const scale = Math.min(1, flame.size / flame.below.reduce((sum, child) => sum + child.size, 0));
        let start = flame.start;
        for (const child of flame.below.sort((a, b) => b.size - a.size)) {
            Object.assign(child, { depth: flame.depth + 1, start, size: child.size * scale });
            start += child.size;
        }
    }
    return root;
}

/** A flame graph that hangs from its root. It zooms, searches, and follows the pointer or the arrow keys. */
export class FlameGraph {
    #spec;
    #root;
    #zoomed;
    /** @type {Flame | undefined} */
    #current;
    /** @type {Map<Flame, Box>} What is on the canvas. */
    #boxes = new Map();
    #tip = tipBox();
    #canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": "Flame graph" });
    #search = h("input", { type: "search", "aria-label": "Search the flame graph", placeholder: "Search" });
    #found = h("span", { class: "note", role: "status" });
    #reset = button("Reset zoom", () => {
        this.#zoom(this.#root);
        this.#canvas.focus();
    });

    /**
     * @param {FlameSpec} spec
     * @param {HTMLElement[]} controls For its toolbar.
     */
    constructor(spec, controls = []) {
        this.#spec = spec;
        this.#root = this.#zoomed = layOutFlames(spec.nodes);
        const hint = note("Click a box or press Enter to zoom in. The arrow keys move, and Escape zooms out.");
        this.element = h("div", { class: "viewer flame" },
            h("div", { class: "toolbar" }, this.#search, this.#found, this.#reset, controls),
            h("div", { class: "canvas" }, this.#canvas), this.#tip.element, hint);
        this.#search.addEventListener("input", () => this.#draw());
        this.#canvas.addEventListener("pointermove", (event) => this.#point(this.#flameAt(event), event));
        this.#canvas.addEventListener("pointerleave", () => this.#point(undefined));
        this.#canvas.addEventListener("blur", () => this.#point(undefined));
        this.#canvas.addEventListener("click", (event) => this.#zoom(this.#flameAt(event) ?? this.#zoomed));
        this.#canvas.addEventListener("keydown", (event) => this.#press(event));
        keepPainted(hint, () => this.#draw());
    }

    /** @param {FlameSpec} spec Takes the place of the one that is shown. */
    show(spec) {
        this.#spec = spec;
        this.#root = layOutFlames(spec.nodes);
        this.#zoom(this.#root);
    }

    /** @param {Flame} flame */
    #zoom(flame) {
        this.#zoomed = flame;
        this.#tip.hide();
        this.#draw();
    }

    /** @param {MouseEvent} event */
    #flameAt({ offsetX: x, offsetY: y }) {
        const holds = (/** @type {Box} */ { left, right, top }) =>
            x >= left && x < right && y >= top && y < top + kBoxRow;
        return [...this.#boxes].find(([, box]) => holds(box))?.[0];
    }

    /**
     * @param {Flame | undefined} flame
     * @param {MouseEvent} [event] Without one, the tip goes beside the flame.
     */
    #point(flame, event) {
        if (flame !== this.#current) {
            this.#current = flame;
            this.#draw();
        }
        if (!flame) return this.#tip.hide();
        const { name, value, place, rows = [] } = flame.node;
        const { measure, format } = this.#spec;
        const share = { label: measure, value: `${format(value)} (${percent(value, this.#root.size)})` };
        const { left, top } = this.#canvas.getBoundingClientRect();
        this.#tip.show({ title: name, rows: [share, ...rows], notes: place ? [place] : [] },
            event?.clientX ?? left + (this.#boxes.get(flame)?.left ?? 0),
            event?.clientY ?? top + (flame.depth + 0.5) * kBoxRow);
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const flame = this.#current ?? this.#zoomed;
        const row = flame.above?.below ?? [];
        /** @type {Record<string, Flame | undefined>} */
        const targets = {
            ArrowUp: flame.above,
            ArrowDown: flame.below[0],
            ArrowLeft: row[row.indexOf(flame) - 1],
            ArrowRight: row[row.indexOf(flame) + 1],
            Enter: flame,
            Escape: this.#root,
        };
        if (!(event.key in targets)) return;
        event.preventDefault();
        const target = targets[event.key] ?? flame;
        if (!event.key.startsWith("Arrow") || !this.#boxes.has(target)) this.#zoom(target);
        this.#point(target);
    }

    /** @param {Flame} flame */
    #matches({ node }) {
        return `${node.name} ${node.place ?? ""}`.toLowerCase().includes(this.#search.value.trim().toLowerCase());
    }

    /**
     * A match within a match is counted once.
     * @param {Flame} flame
     * @returns {number}
     */
    #matchedUnder(flame) {
        return flame.below.reduce((sum, child) =>
            sum + (this.#matches(child) ? child.node.value : this.#matchedUnder(child)), 0);
    }

    /** @param {number} width */
    #place(width) {
        const zoomed = this.#zoomed;
        this.#boxes.clear();
        for (let flame = zoomed.above; flame; flame = flame.above) {
            this.#boxes.set(flame, { left: 0, right: width, top: flame.depth * kBoxRow });
        }
        const scale = width / (zoomed.size || 1);
        const place = (/** @type {Flame} */ flame) => {
            const left = (flame.start - zoomed.start) * scale;
            this.#boxes.set(flame, { left, right: left + flame.size * scale, top: flame.depth * kBoxRow });
            flame.below.filter((child) => child.size * scale >= 0.5).forEach(place);
        };
        place(zoomed);
    }

    #draw() {
        const { format } = this.#spec;
        const isSearching = this.#search.value.trim() !== "";
        const matched = isSearching ? this.#matchedUnder(this.#root) : 0;
        const found = matched > 0 ? `${format(matched)} (${percent(matched, this.#root.size)}) matches` : "No match";
        if (this.#found.textContent !== found || !isSearching) fill(this.#found, isSearching && found);
        this.#reset.hidden = this.#zoomed === this.#root;

        this.#place(this.#canvas.clientWidth);
        const pen = freshCanvas(this.#canvas, Math.max(...[...this.#boxes.values()].map((box) => box.top)) + kBoxRow);
        for (const [flame, box] of this.#boxes) {
            const { name, value, colour } = flame.node;
            if (!isSearching) fillBox(pen, box, colour, flame.depth < this.#zoomed.depth ? 0.2 : 0.5);
            else if (this.#matches(flame)) fillBox(pen, box, "info");
            else fillBox(pen, box, "muted", 0.18);
            if (box.right - box.left > 30) labelBox(pen, box, name, format(value));
            if (flame === this.#current) outlineBox(pen, box);
        }
    }
}
