/** @param {number[]} values */
export function sumOf(values) {
    return values.reduce((sum, value) => sum + value, 0);
}

/**
 * @template Item
 * @param {Item[]} items At least one.
 * @param {(item: Item) => number} size
 */
export function largestOf(items, size) {
    return items.reduce((best, item) => (size(item) > size(best) ? item : best));
}

/**
 * In the order in which their keys first appear.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
export function groupsOf(items, keyOf) {
    return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}
