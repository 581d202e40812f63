// The game of game.hpp as a process with a small state. Given CREEPS and TICKS, it only runs its own loop.

import { createInterface } from "node:readline";

const kFieldSide = 40;
const kRangeSquared = 16;

class Game {
    random = 1;
    gold = 0;

    /** @param {number} creeps */
    constructor(creeps) {
        this.creeps = Array.from({ length: creeps }, () => this.newCreep());
        this.towers = Array.from({ length: creeps / 10 }, () => ({ x: this.place(), y: this.place() }));
    }

    draw() {
        this.random = this.random * 16807 % 2147483647;
        return this.random / 2147483647;
    }

    place() {
        return kFieldSide * this.draw();
    }

    newCreep() {
        return { x: 0, y: this.place(), speed: 0.02 + 0.03 * this.draw(), hp: 200 };
    }

    step() {
        const { creeps } = this;
        for (let i = 0; i < creeps.length; ++i) {
            creeps[i].x += creeps[i].speed;
            if (creeps[i].x > kFieldSide) creeps[i] = this.newCreep();
        }
        for (const { x, y } of this.towers) {
            let target = -1;
            let nearest = kRangeSquared;
            for (let i = 0; i < creeps.length; ++i) {
                const distance = (creeps[i].x - x) * (creeps[i].x - x) + (creeps[i].y - y) * (creeps[i].y - y);
                if (distance >= nearest) continue;
                nearest = distance;
                target = i;
            }
            if (target < 0 || --creeps[target].hp > 0) continue;
            creeps[target] = this.newCreep();
            ++this.gold;
        }
    }

    /** @param {number} ticks */
    run(ticks) {
        for (let tick = 0; tick < ticks; ++tick) this.step();
    }
}

let game = new Game(0);

/** @param {{op: string, seed: string, ticks: number}} request */
function answer({ op, seed, ticks }) {
    if (op === "describe") return { protocol: 1, name: "plain", rules: "plain-1" };
    if (op === "state") {
        return { state: { gold: game.gold, random: game.random, hp: game.creeps.reduce((sum, one) => sum + one.hp, 0) } };
    }
    if (op === "create") game = new Game(Number(seed));
    if (op === "apply") ++game.gold;
    if (op !== "step") return {};
    game.run(ticks);
    return { ticks, outcome: "running" };
}

if (process.argv.length === 4) {
    new Game(Number(process.argv[2])).run(Number(process.argv[3]));
} else {
    createInterface({ input: process.stdin }).on("line", (line) => {
        const request = JSON.parse(line);
        process.stdout.write(`${JSON.stringify({ id: request.id, ...answer(request) })}\n`);
    });
}
