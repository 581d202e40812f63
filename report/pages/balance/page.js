import { facts } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";
import { botSection, waveSection } from "./details.js";
import { balanceOpening, balanceVerdict, examplesSection, oddsSection } from "./summary.js";
import { sweepSection } from "./sweep.js";
import { towerSection } from "./towers.js";

/** @import { Balance } from "./result.js" */

/** @param {Balance} result */
function showBalance(result) {
    const footer = facts([["Game", result.game], ["First seed", result.seed], ["Build", result.build]]);
    showPage({ kind: "balance", verdict: balanceVerdict(result), footer },
        balanceOpening(result), oddsSection(result), sweepSection(result), waveSection(result), botSection(result),
        towerSection(result), examplesSection(result));
}

showBalance(/** @type {Balance} */ (readResult()));
