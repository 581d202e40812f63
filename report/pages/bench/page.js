import { gateSection } from "../gate/gate.js";
import { overallVerdict } from "../gate/verdict.js";
import { groupsOf } from "../kit/lists.js";
import { facts, panelRow, section } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";
import { adviceSection } from "./advice.js";
import { racesOf } from "./result.js";
import { benchNotices, benchVerdict, goalsSection, lossesSection, skippedSection } from "./summary.js";
import { WorkloadPanel } from "./workload.js";

/** @import { Bench } from "./result.js" */

const kSuiteTitles = new Map([
    ["alloc", "Allocators"], ["collision", "Collision"], ["sim", "Simulation"], ["render", "Drawing"],
    ["tools", "Tools"],
]);

/** @param {Bench} bench */
function benchFacts({ build, label, date, machine, quick, play }) {
    return facts([
        ["Build", build],
        ["Label", label],
        ["Measured", date],
        ["Machine", machine?.cpu],
        ["Cores", machine?.cores?.toString()],
        ["Run", quick ? "quick" : "full"],
        ["Replay", play?.name],
    ]);
}

/** @param {Bench} bench */
function showBench(bench) {
    const races = racesOf(bench);
    const suites = groupsOf(races, (race) => race.suite).map((suite) =>
        section(kSuiteTitles.get(suite[0].suite) ?? suite[0].suite,
            panelRow(groupsOf(suite, (race) => race.workload).map((sizes) => new WorkloadPanel(sizes).element))));
    showPage({ kind: "bench", verdict: overallVerdict(bench, benchVerdict(races)), footer: benchFacts(bench) },
        benchNotices(bench),
        gateSection(bench),
        adviceSection(bench, races),
        lossesSection(races),
        goalsSection(races),
        suites,
        skippedSection(bench));
}

showBench(/** @type {Bench} */ (readResult()));
