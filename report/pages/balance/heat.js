import { h } from "../kit/dom.js";
import { rough } from "../kit/format.js";
import { note } from "../kit/parts.js";
import { tipBox } from "../kit/tip.js";
import { choice } from "./choice.js";

/** @import { Bot, Heat, LevelMap } from "./result.js" */
/** @typedef {{name: string, about: string, heat: Heat, format: (amount: number) => string}} Layer */

/** From little to much. It grows lighter, so that it stands out from the dimmed map in either theme. */
const kHeatRamp = [[84, 39, 143], [196, 48, 110], [247, 127, 41], [255, 240, 130]];

/** @param {number} share From 0 to 1. */
function heatColour(share) {
    const place = share * (kHeatRamp.length - 1);
    const below = Math.min(Math.floor(place), kHeatRamp.length - 2);
    const [dark, light] = kHeatRamp.slice(below);
    const channels = dark.map((from, index) => Math.round(from + (light[index] - from) * (place - below)));
    return `rgb(${channels.join(" ")})`;
}

/**
 * @param {LevelMap} map
 * @param {Bot} bot
 * @returns {Layer[]}
 */
function layersOf(map, { heat, runs }) {
    const perGame = (/** @type {number} */ amount) => `${rough(amount / runs)} per game`;
    return [
        { name: "Kills", about: "Where enemies die.", heat: heat.kills, format: perGame },
        { name: "Leaks", about: "The routes of the enemies that reached home.", heat: heat.leaks, format: perGame },
        { name: "Best tower spots",
            about: "How much enemy hp passes within range of a tower on each tile, compared with the best tile.",
            heat: map.worth, format: (amount) => `${amount}%` },
        { name: "Towers", about: "Where this bot builds.", heat: heat.towers, format: perGame },
    ];
}

/**
 * One pixel for each cell, which the style sheet stretches over the map.
 * @param {LevelMap} map
 * @param {Heat} heat
 * @param {number} most
 */
function heatCanvas({ width, height, cell_tiles: cell }, heat, most) {
    const [columns, rows] = [Math.ceil(width / cell), Math.ceil(height / cell)];
    const style = `width: ${100 * columns * cell / width}%; height: ${100 * rows * cell / height}%`;
    const canvas = h("canvas", { width: columns, height: rows, style });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    for (const [x, y, amount] of heat) {
        context.fillStyle = heatColour(amount / most);
        context.globalAlpha = 0.6 + 0.35 * amount / most;
        context.fillRect(x / cell, y / cell, 1, 1);
    }
    return canvas;
}

/**
 * @param {LevelMap} map
 * @param {Layer} layer
 */
function layerView(map, { name, about, heat, format }) {
    const kMostLabels = 40;
    const most = heat.reduce((found, cell) => Math.max(found, cell[2]), 0);
    const tip = tipBox();
    const labels = map.spawns.length <= kMostLabels && h("div", {}, map.spawns.map(({ point, x, y }) => {
        const style = `left: ${100 * (x + 0.5) / map.width}%; top: ${100 * (y + 0.5) / map.height}%`;
        return h("b", { style }, String(point));
    }));
    const shape = `aspect-ratio: ${map.width} / ${map.height}; max-width: ${70 * map.width / map.height}vh`;
    const board = h("div", { class: "board", role: "img", "aria-label": `The map. ${about}`, style: shape },
        map.png && h("img", { alt: "", src: `data:image/png;base64,${map.png}` }), heatCanvas(map, heat, most), labels);
    board.addEventListener("pointerleave", tip.hide);
    board.addEventListener("pointermove", ({ clientX, clientY }) => {
        const box = board.getBoundingClientRect();
        const corner = (/** @type {number} */ tiles) => Math.floor(tiles / map.cell_tiles) * map.cell_tiles;
        const x = corner((clientX - box.left) / box.width * map.width);
        const y = corner((clientY - box.top) / box.height * map.height);
        const amount = heat.find((cell) => cell[0] === x && cell[1] === y)?.[2] ?? 0;
        tip.show({ title: `Tile ${x}, ${y}`, rows: [{ label: name, value: format(amount) }] }, clientX, clientY);
    });
    const ramp = `background: linear-gradient(to right, ${[0, 1 / 3, 2 / 3, 1].map(heatColour).join(", ")})`;
    return [board, tip.element, h("div", { class: "key" }, note(about, labels && " Numbers are spawn points."),
        most > 0 ? note("0", h("i", { style: ramp }), format(most)) : note("There are none in these games."))];
}

/** @param {LevelMap} map Gives what makes a bot's map. The layer stays as it was chosen for the one before. */
export function heatMap(map) {
    let chosen = 0;
    return (/** @type {Bot} */ bot) => {
        const layers = layersOf(map, bot);
        return h("div", { class: "panel" }, choice("Layer", layers.map(({ name }) => name), chosen, (index) => {
            chosen = index;
            return layerView(map, layers[index]);
        }));
    };
}
