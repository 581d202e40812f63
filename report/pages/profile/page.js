import { nanoseconds, number } from "../kit/format.js";
import { badge, section } from "../kit/parts.js";
import { readResult } from "../kit/shell.js";
import { showPlays } from "../measure/plays.js";
import { timeSection, workSection } from "./charts.js";
import { profileSummary, profileVerdict } from "./summary.js";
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
        timeline && section("Timeline", timeline.element),
        workSection(profile, play),
    ];
}

/** @param {{status: string, problems?: string[]}} play */
function statusOf({ status, problems }) {
    return status === "passed" && problems?.length ? "over budget" : status;
}

/** @param {Profile} profile */
function showProfile(profile) {
    showPlays(profile, {
        kind: "profile",
        verdict: profileVerdict(profile),
        notices: [],
        columns: {
            Status: (play) => badge(statusOf(play), statusOf(play) === "passed" ? "good" : "bad"),
            Ticks: (play) => number(play.ticks),
            Total: (play) => nanoseconds(play.total_ns),
            Mean: (play) => nanoseconds(play.tick_ns.mean),
            Slowest: (play) => nanoseconds(play.tick_ns.max),
            "Over budget": (play) => number(play.over_budget),
            "Costliest zone": (play) => play.zones[0]?.name,
        },
        isFaulty: (play) => statusOf(play) !== "passed",
        summary: (play) => profileSummary(profile, play),
        sections: (play) => profileSections(profile, play),
    });
}

showProfile(/** @type {Profile} */ (readResult()));
