/**
 * The result that this page was written for, of which every kind has these members.
 * @type {{overrides?: string[], ignored_keys?: string[], tick_rate?: number}}
 */
export const pageResult = JSON.parse(globalThis.document?.getElementById("result")?.textContent ?? "{}");
