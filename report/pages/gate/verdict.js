import { capitalised, paragraph } from "../kit/format.js";
import { unmatchedOf } from "./gate.js";

/** @import { Verdict } from "../kit/shell.js" */
/** @import { Gated } from "./gate.js" */

/** @type {Record<string, Pick<Verdict, "tone" | "headline">>} */
const kComparedVerdicts = {
    worse: { tone: "bad", headline: "Worse than before" },
    incomplete: { tone: "warn", headline: "Not everything was compared" },
    too_noisy: { tone: "warn", headline: "Too noisy to tell" },
    better: { tone: "good", headline: "Better than before" },
    same: { tone: "good", headline: "No worse than before" },
};

/**
 * A failure of the result's own comes first, and then what the gate found.
 * @param {Gated} result
 * @param {Verdict} own
 * @returns {Verdict}
 */
export function overallVerdict({ ok, gate, not_compared: obstacle }, own) {
    if (obstacle && own.tone !== "bad") {
        return { tone: "bad", headline: "Not compared", detail: `${capitalised(obstacle)}.` };
    }
    const compared = kComparedVerdicts[gate?.verdict ?? ""];
    const hasFailed = gate?.verdict === "worse" || (gate?.unmatched_fails && unmatchedOf(gate).length > 0);
    const gateDecides = own.tone !== "bad" && (ok || hasFailed);
    const verdict = gate && compared && gateDecides
        ? { ...compared, detail: gate.summary }
        : { ...own, detail: paragraph([own.detail, gate?.summary]) };
    return ok ? verdict : { ...verdict, tone: "bad" };
}
