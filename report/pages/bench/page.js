import { gateSection } from "../gate/gate.js";
import { overallVerdict } from "../gate/verdict.js";
import { groupsOf } from "../kit/lists.js";
import { button, facts, panelRow, section, sectionLinks } from "../kit/parts.js";
import { readResult, showPage } from "../kit/shell.js";
import { barsKey } from "./bars.js";
import { racesOf } from "./result.js";
import { adviceSection, benchVerdict, goalsSection, lossesSection, skippedSection, wrongNotices } from "./summary.js";
import { WorkloadPanel } from "./workload.js";

/** @import { Bench, Race, RaceLink } from "./result.js" */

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
        ["Pace", quick ? "quick, with fewer cases and repetitions" : "full"],
        ["Play", play?.name],
    ]);
}

/** @param {Bench} bench */
function showBench(bench) {
    const races = racesOf(bench);
    /** @type {Map<Race, WorkloadPanel>} */
    const panels = new Map();
    const workloadPanel = (/** @type {Race[]} */ sizes) => {
        const made = new WorkloadPanel(sizes);
        for (const race of sizes) panels.set(race, made);
        return made.element;
    };
    const suites = groupsOf(races, (race) => race.suite).map((suite) =>
        section(kSuiteTitles.get(suite[0].suite) ?? suite[0].suite, barsKey(),
            panelRow(groupsOf(suite, (race) => race.workload).map(workloadPanel))));

    /** @type {RaceLink} */
    const link = (race, label) => button(label, () => {
        panels.get(race)?.show(race);
        panels.get(race)?.element.scrollIntoView();
    }, "link");
    const sections = [
        gateSection(bench),
        adviceSection(bench, races, link),
        lossesSection(races, link),
        goalsSection(races, link),
        ...suites,
        skippedSection(bench),
    ].filter((part) => part instanceof HTMLElement);

    showPage({ kind: "bench", verdict: overallVerdict(bench, benchVerdict(races)), footer: benchFacts(bench) },
        wrongNotices(bench),
        sectionLinks(sections),
        sections);
}

showBench(/** @type {Bench} */ (readResult()));
