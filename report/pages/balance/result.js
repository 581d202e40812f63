// The result of `balance`, as far as its page reads it. A simulation with no balance model gives nothing about
// waves, home, leaks, towers or the map.

/** @typedef {[low: number, median: number, high: number]} Band */
/** @typedef {[x: number, y: number, amount: number][]} Heat */
/**
 * @typedef {object} Odds
 * @property {string} name
 * @property {number} win_rate
 * @property {number} win_rate_low
 * @property {number} win_rate_high
 * @property {number} stalled
 * @property {number} [waiting]
 * @property {number} [wave] Only an endless level has this and the next two.
 * @property {Band} [wave_band]
 * @property {number} [survived]
 */
/** @typedef {{wave: number, reached: number, losses: number, leaks: number, home_hp_lost: number}} WaveTotals */

/**
 * @typedef {object} BotFigures
 * @property {string} summary
 * @property {number} runs
 * @property {number} wins
 * @property {number} losses
 * @property {number} home_hp
 * @property {number} leaks
 * @property {number} ticks
 * @property {WaveTotals[]} waves
 * @property {Record<string, number>} leaks_by_enemy
 * @property {Record<string, number>} leaks_by_point
 * @property {{kind: string, built: number, coins: number, damage: number}[]} towers
 * @property {{tick: number, running: number, home_hp: Band, coins: Band | null}[]} course
 * @property {Record<"kills" | "leaks" | "towers", Heat>} heat
 */
/** @typedef {Odds & BotFigures} Bot */

/** @typedef {{code: string, message: string, wave?: number, tower?: string, level?: number}} Finding */
/**
 * @typedef {{level: number, cost: number, upgrade_cost: number, damage: number, damage_per_coin: number | null}} Level
 */
/**
 * @typedef {object} Answer
 * @property {string} kind
 * @property {boolean} reaches
 * @property {number} level
 * @property {number} cost
 * @property {number} damage
 * @property {number} damage_per_coin
 * @property {boolean} best
 */
/** @typedef {{enemy: string, wave: number, count: number, hp: number, towers: Answer[]}} EnemyAnswers */
/** @typedef {{bot: string, tick: number, wave: number, home_hp: number, file: string | null, rerun: string}} Typical */
/** @typedef {{key: string, values: number[], current?: number[]}} SweepAxis */
/** @typedef {{axes: SweepAxis[], points: {values: number[], bots: Odds[]}[]}} Sweep */

/**
 * @typedef {object} Solution
 * @property {boolean} found
 * @property {string | null} file
 * @property {number} home_hp
 * @property {number} wave
 * @property {number} plays
 * @property {string} stopped_by
 * @property {{tick: number, do: string}[]} build_order
 */

/**
 * @typedef {object} LevelMap
 * @property {number} width
 * @property {number} height
 * @property {number} cell_tiles
 * @property {{point: number, x: number, y: number}[]} spawns
 * @property {Heat} worth
 * @property {string | null} png
 */

/**
 * @typedef {object} Balance
 * @property {[topic: string, answer: string, meaning: string][]} highlights Only a page has them. The first is the
 *     difficulty, or how far the bots get on an endless level.
 * @property {boolean} ok
 * @property {string} build
 * @property {string} game
 * @property {string} seed
 * @property {number} runs
 * @property {number} waves
 * @property {number} home_hp
 * @property {{from_wave: number, last_wave: number}} [endless]
 * @property {boolean} [upgrades_by_tower]
 * @property {string} closest_bot
 * @property {string | null} difficulty
 * @property {{file: string | null, line: number | null, message: string}[]} unsimulated
 * @property {string[]} [ignored_keys]
 * @property {{check: string, met: boolean, found: string}[]} requirements
 * @property {Finding[]} findings
 * @property {Bot[]} bots
 * @property {{kind: string, slows: boolean, stuns?: boolean, levels: Level[]}[]} towers
 * @property {EnemyAnswers[]} [answers]
 * @property {Typical | null} typical_win
 * @property {Typical | null} typical_loss
 * @property {Sweep | null} sweep
 * @property {Solution | null} solution
 * @property {LevelMap} map
 */

/** @param {number} rate Gives "42%", and never rounds to none or to all. */
export function ratePercent(rate) {
    if (rate > 0 && rate < 0.005) return "<1%";
    return rate < 1 && rate >= 0.995 ? ">99%" : `${Math.round(100 * rate)}%`;
}

/** @param {Odds} odds Gives "37% to 56%". */
export function intervalText(odds) {
    return `${ratePercent(odds.win_rate_low)} to ${ratePercent(odds.win_rate_high)}`;
}

/** @param {Odds} odds Gives the waves that the middle 80% of its games reach, as in "9 to 14". */
export function waveRangeText({ wave_band: [low, , high] = [0, 0, 0] }) {
    return `${low} to ${high}`;
}

/** @param {Balance} result Gives the index of the bot whose games say most. */
export function closestBot({ bots, closest_bot: closest }) {
    return Math.max(0, bots.findIndex(({ name }) => name === closest));
}
