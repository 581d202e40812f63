import { nanoseconds, number } from "../kit/format.js";
import { badge, section } from "../kit/parts.js";
import { readResult } from "../kit/shell.js";
import { term } from "../kit/term.js";
import { intro } from "../measure/intro.js";
import { showPlays } from "../measure/plays.js";
import { timeSection, workSection } from "./charts.js";
import { mainZones } from "./result.js";
import { profileAnswer, profileSummary, profileVerdict } from "./summary.js";
import { kZoneMeaning } from "./terms.js";
import { Timeline } from "./timeline.js";
import { worstSection } from "./worst.js";
import { zoneFlameSection, zonesSection } from "./zones.js";

/** @import { Profile, TimedPlay } from "./result.js" */

/**
 * @param {Profile} profile
 * @param {TimedPlay} play
 */
function profileSections(profile, play) {
    const timeline = !play.abridged && new Timeline(play);
    const visit = timeline && timeline.visit.bind(timeline);
    return [
        visit && timeSection(profile, play, visit),
        zonesSection(play),
        zoneFlameSection(play),
        worstSection(profile, play, visit),
        timeline && section("Timeline",
            intro("The ticks stand end to end, and below each are its zones in the order in which they ran."),
            timeline.element),
        workSection(profile, play),
    ];
}

/** @param {{status: string, problems?: string[]}} play */
function statusOf({ status, problems }) {
    return status === "passed" && problems?.length ? "over budget" : status.replaceAll("_", " ");
}

/** @param {Profile} profile */
function showProfile(profile) {
    showPlays(profile, {
        kind: "profile",
        verdict: profileVerdict(profile),
        notices: [],
        columns: [
            ["Status", (play) => badge(statusOf(play), statusOf(play) === "passed" ? "good" : "bad")],
            ["Ticks", (play) => number(play.ticks)],
            ["Total time", (play) => nanoseconds(play.total_ns)],
            ["Mean tick", (play) => nanoseconds(play.tick_ns.mean)],
            ["Slowest tick", (play) => nanoseconds(play.tick_ns.max)],
            ["Ticks over budget", (play) => number(play.over_budget)],
            [term("Most time in", `The zone that took the most time. ${kZoneMeaning}`),
                (play) => mainZones(play)[0]?.name],
        ],
        answer: (play) => profileAnswer([play]),
        isFaulty: (play) => statusOf(play) !== "passed",
        summary: (play) => profileSummary(profile, play),
        sections: (play) => profileSections(profile, play),
    });
}

showProfile(/** @type {Profile} */ (readResult()));
