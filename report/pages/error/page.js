import { facts, notice, section } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";

/** @typedef {{file: string | null, line: number | null, column: number | null}} Position */
/** @typedef {Position & {code: string, message: string}} Problem */
/** @typedef {{command: string, build: string, error: Problem, errors: Problem[]}} Failed */

/** @param {Problem} problem */
function problemNotice({ file, line, column, message }) {
    const place = [file, line, column].filter(Boolean).join(":");
    return notice("bad", `${place || "Error"}:`, message);
}

/** @param {Failed} result */
function showError({ command, build, error, errors }) {
    showPage({
        kind: command,
        verdict: {
            tone: "bad",
            headline: error.code === "unfinished" ? "The command has not finished" : "The command could not run",
            detail: `“redoubt ${command}” has no result, so nothing has passed. ` +
                (errors.length > 1 ? `The ${errors.length} reasons are below.` : "The reason is below."),
        },
        footer: facts([["Build", build], ["Error code", [...new Set(errors.map(({ code }) => code))].join(", ")]]),
    }, section("What went wrong", errors.map(problemNotice)));
}

showError(/** @type {Failed} */ (readResult()));
