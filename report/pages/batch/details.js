import { h } from "../kit/dom.js";
import { number } from "../kit/format.js";
import { command, facts, listing, note, notice, panel, picture, stackList } from "../kit/parts.js";
import { term } from "../kit/term.js";
import { hasFlipped, outcomeText } from "./changes.js";
import { watchCommand } from "./flips.js";
import { kBatchTerms, kStatusMeanings, statusName, statusTone } from "./result.js";

/** @import { Batch, Call, Failure, Replay } from "./result.js" */

/**
 * @param {number | null | undefined} now
 * @param {number} [before]
 */
function figure(now, before) {
    if (typeof now !== "number") return null;
    return before === undefined || before === now ? number(now) : `${number(before)} → ${number(now)}`;
}

/** @param {Replay} replay */
function endPanel(replay) {
    return replay.game !== undefined && panel("At the end of the play", facts([
        ["Game", replay.game],
        ["Seed", replay.seed],
        ["Outcome", outcomeText(replay)],
        ["Last tick", figure(replay.tick, replay.previous?.tick)],
        ["Wave", replay.wave !== undefined &&
            (replay.wave > (replay.waves ?? 0) ? `${replay.wave}` : `${replay.wave} of ${replay.waves}`)],
        [term("Home hp", kBatchTerms.homeHp), figure(replay.home_hp, replay.previous?.home_hp)],
        ["Coins", figure(replay.coins)],
        ["Kills", figure(replay.kills)],
        [term("Leaks", "Enemies that reached home."), figure(replay.leaks)],
        [term("Checkpoints compared", kBatchTerms.checkpoints), figure(replay.checked)],
        [term("Expectations", kBatchTerms.expectations), figure(replay.expectations)],
        [term("Commands not reached", "The play ended before these recorded commands were due."),
            Boolean(replay.unplayed) && figure(replay.unplayed)],
        ["Parts of the game that changed", replay.changed?.join(", ")],
        ["Used cheats", replay.cheated && "yes"],
    ]));
}

/** @param {Replay} replay */
function errorFacts({ error }) {
    return error && facts([
        ["Position", error.file && h("code", {}, [error.file, error.line, error.column].filter(Boolean).join(":"))],
        ["Error code", h("code", {}, error.code)],
    ]);
}

/**
 * @param {Replay} replay
 * @param {Batch} batch
 */
function framePanel({ file, failure, picture: frame }, batch) {
    if (frame) {
        const before = !failure || frame.tick === failure.tick ? "" : ", the last that finished";
        return panel(`Picture at tick ${number(frame.tick)}${before}`, picture(frame, `${file} at tick ${frame.tick}`));
    }
    if (failure?.tick === null) return note("There is no picture, because the failure is not at a tick.");
    if (batch.interrupted) return note("There is no picture, because the batch was interrupted.");
    return note("There is no picture: the limit of --max-pictures was reached, or it could not be drawn.");
}

/** @param {Failure} failure */
function fieldsPanel({ fields, fields_tick, sections, last_good_tick }) {
    if (!fields) return null;
    const spell = (/** @type {unknown} */ value) =>
        typeof value === "string" ? value : value === null ? "absent" : JSON.stringify(value);
    return panel("What differs",
        facts([
            [term("Parts of the state", "The parts of the game's state whose hashes differ."), sections?.join(", ")],
            [term("Last matching checkpoint", kBatchTerms.checkpoints),
                typeof last_good_tick === "number" ? `tick ${number(last_good_tick)}` : "none"],
            [term("Fields compared at", "A replay stores the whole state only at some ticks. This is the one used."),
                typeof fields_tick === "number" && `tick ${number(fields_tick)}`],
        ]),
        fields.length === 0
            ? note(typeof fields_tick === "number"
                ? "No field differs from the recorded state at that tick, or from any later one."
                : "The recording has no later state to compare field by field.")
            : listing(["Field", "Recorded", "Played"], fields.map(({ path, a, b }) => [path, spell(a), spell(b)])));
}

/** @param {Replay} replay */
function commandsPanel({ last_commands: commands }) {
    return commands && panel("Last commands", commands.length === 0
        ? note("No command had been given yet.")
        : listing(["Tick", "Command"], commands.map((entry) => [number(entry.tick), entry.do])));
}

/** @param {Replay} replay */
function refusedPanel({ newly_refused: count = 0, newly_refused_commands: refused = [] }) {
    return count > 0 && panel("Commands now refused",
        listing(["Tick", "Command", "Reason"], refused.map((entry) => [number(entry.tick), entry.do, entry.reason])),
        count > refused.length && note(`And ${number(count - refused.length)} more.`));
}

/** @param {Call[]} stack */
function stackPanel(stack) {
    const placeOf = (/** @type {Call} */ { file, line, address }) =>
        (file ? [file, line].filter(Boolean).join(":") : address);
    return stack.length > 0 && panel("Call stack, innermost call first",
        stackList(stack.map((call) => ({ name: call.function ?? "unknown", place: placeOf(call) }))));
}

/**
 * All that is known of one replay.
 * @param {Replay} replay
 * @param {Batch} batch
 */
export function detailsOf(replay, batch) {
    const { failure } = replay;
    if (!failure && !hasFlipped(replay)) return [endPanel(replay), refusedPanel(replay)];
    const when = typeof failure?.tick === "number" ? `Tick ${number(failure.tick)}:` : "";
    return [
        failure && notice(statusTone(replay), when, failure.message),
        failure && note(h("b", {}, `${statusName(replay.status)}: `), kStatusMeanings[replay.status]),
        replay.rerun && h("div", { class: "captioned" }, note("To run it again:"), command(replay.rerun)),
        watchCommand(replay),
        errorFacts(replay),
        h("div", { class: replay.picture ? "evidence pictured" : "evidence" },
            framePanel(replay, batch),
            h("div", { class: "evidence" }, failure && fieldsPanel(failure), commandsPanel(replay))),
        refusedPanel(replay),
        stackPanel(failure?.stack ?? []),
        failure?.output && panel("The game's last output",
            h("pre", { class: "output" }, failure.output.trimEnd().split("\n").map((line) => h("div", {}, line)))),
        endPanel(replay),
    ];
}
