import { visible } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { View } from "./view.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {string} [meaning] What the column tells, in a sentence. A question mark beside the title shows it.
 * @property {(row: Row) => string | number | null | undefined} value What it sorts by. Missing values come last.
 * @property {(row: Row) => Child | Child[]} [cell] What it shows, if not the value.
 * @property {boolean} [numeric] Whether it is set flush right, and sorts downwards first.
 * @property {"tablet" | "desktop"} [from] The narrowest screen that shows it, if not a phone.
 */

/**
 * @template Row
 * @typedef {{key: string, label: string, has: (row: Row) => boolean}} Subset
 */

/**
 * @template Row
 * @typedef {object} TableSpec
 * @property {string} id What the rows are, in the plural. It names the table in the address.
 * @property {Row[]} rows
 * @property {Column<Row>[]} columns The first one names a row, and opens it.
 * @property {string} sort The order at first, as in a View.
 * @property {(row: Row) => string} key Tells rows apart. It holds no comma.
 * @property {(row: Row) => string} text What the text filter searches.
 * @property {(row: Row) => Child | Child[]} details What an open row shows.
 * @property {Subset<Row>[]} filters Offered as buttons, unless empty.
 * @property {Subset<Row>[]} subsets Chosen from elsewhere on the page.
 */

const kNaturalOrder = new Intl.Collator("en", { numeric: true });

/**
 * @param {string | number | null} a
 * @param {string | number | null} b
 * @param {boolean} descending
 */
function compareValues(a, b, descending) {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" && typeof b === "number" ? a - b : kNaturalOrder.compare(`${a}`, `${b}`);
    return descending ? -order : order;
}

/**
 * @template Row
 * @param {TableSpec<Row>} spec
 * @param {View} view
 */
export function orderOf(spec, view) {
    const columnOf = (/** @type {string} */ sort) => spec.columns.find(({ key }) => key === sort.replace(/^-/, ""));
    const sort = columnOf(view.sort) ? view.sort : spec.sort;
    return { column: columnOf(sort) ?? spec.columns[0], descending: sort.startsWith("-") };
}

/**
 * @template Row
 * @param {TableSpec<Row>} spec
 * @param {View} view
 */
export function subsetOf(spec, view) {
    return spec.subsets.find(({ key }) => key === view.only);
}

/**
 * The rows that a view lets through, in its order. Equal rows keep the order that they came in.
 * @template Row
 * @param {TableSpec<Row>} spec
 * @param {View} view
 */
export function selectRows(spec, view) {
    const filter = spec.filters.find(({ key }) => key === view.filter);
    const subset = subsetOf(spec, view);
    const words = view.find.toLowerCase().match(/\S+/g) ?? [];
    const hasWords = (/** @type {Row} */ row) => {
        const text = visible(spec.text(row)).toLowerCase();
        return words.every((word) => text.includes(word));
    };
    const { column, descending } = orderOf(spec, view);
    return spec.rows
        .filter((row) => (filter?.has(row) ?? true) && (subset?.has(row) ?? true) && (!words.length || hasWords(row)))
        .map((row) => ({ row, value: column.value(row) ?? null }))
        .sort((a, b) => compareValues(a.value, b.value, descending))
        .map(({ row }) => row);
}
