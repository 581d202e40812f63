/**
 * What a table shows. It lives in the hash of the address, so every part is a string, and "" is its default.
 * @typedef {object} View
 * @property {string} find Words that a row must all contain.
 * @property {string} filter The key of one of the table's filters.
 * @property {string} only The key of one of its subsets.
 * @property {string} sort The key of a column, after "-" if it descends.
 * @property {string} page From 1. By default it is the page of the first open row.
 * @property {string} open The keys of the open rows, with commas between.
 */

/** @type {View} */
export const kDefaultView = { find: "", filter: "", only: "", sort: "", page: "", open: "" };

const kViewParts = /** @type {(keyof View)[]} */ (Object.keys(kDefaultView));

/** @param {string} name Gives that parameter of the address's hash, or "" if there is none. */
export function readParameter(name) {
    return new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
}

/** @param {Record<string, string>} changes Gives the present hash with these parameters set. "" removes one. */
export function hashWith(changes) {
    const parameters = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of Object.entries(changes)) {
        if (value) parameters.set(name, value);
        else parameters.delete(name);
    }
    return `#${parameters}`;
}

/** @param {string} id The table's name, which keeps its parameters apart from those of others. */
export function readView(id) {
    const view = { ...kDefaultView };
    for (const part of kViewParts) view[part] = readParameter(`${id}.${part}`);
    return view;
}

/**
 * The hash of the address at which a table has this view. It leads to the table, so it names no section.
 * @param {string} id
 * @param {View} view
 */
export function hashOf(id, view) {
    return hashWith({ section: "", ...Object.fromEntries(kViewParts.map((part) => [`${id}.${part}`, view[part]])) });
}
