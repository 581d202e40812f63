import { facts } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";
import { answerSection } from "./answers.js";
import { botSection, waveSection } from "./details.js";
import { enduranceSection } from "./endurance.js";
import { balanceOpening, balanceVerdict, examplesSection, oddsSection } from "./summary.js";
import { sweepSection } from "./sweep.js";
import { towerSection } from "./towers.js";

/** @import { Balance } from "./result.js" */

/** @param {Balance} result */
function showBalance(result) {
    const footer = facts([["Game", result.game], ["First seed", result.seed], ["Build", result.build]]);
    showPage({ kind: "balance", verdict: balanceVerdict(result), footer },
        balanceOpening(result), result.endless ? enduranceSection(result, result.endless) : oddsSection(result),
        sweepSection(result), waveSection(result), botSection(result), towerSection(result), answerSection(result),
        examplesSection(result));
}

showBalance(/** @type {Balance} */ (readResult()));
