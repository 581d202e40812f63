import assert from "node:assert/strict";
import { test } from "node:test";

import { figureText } from "../../report/pages/gate/figures.js";
import { duration, nanoseconds, roundStep } from "../../report/pages/kit/format.js";

/** @param {string} text */
function plain(text) {
    return text.replaceAll("\u00a0", " ");
}

test("a time that rounds up to the next unit is given in that unit", () => {
    assert.deepEqual([999.4e-3, 999.7e-3, 999.7e-6, 59.98, 3599, -0.9997].map(duration).map(plain),
        ["999 ms", "1 s", "1 ms", "1 min", "1 h", "-1 s"]);
    assert.deepEqual([999.4, 999.7, 999_700].map(nanoseconds).map(plain), ["999 ns", "1 µs", "1 ms"]);
    assert.equal(plain(figureText(999.7, "ns")), "1 µs");
});

test("a time has three digits, and at most two decimals below a nanosecond", () => {
    assert.deepEqual([0, 1234, 0.012345].map(duration).map(plain), ["0 s", "20.6 min", "12.3 ms"]);
    assert.deepEqual([0, 0.123, 1, 1.234, 1000].map(nanoseconds).map(plain),
        ["0", "0.12 ns", "1 ns", "1.23 ns", "1 µs"]);
});

test("a step is the next 1, 2 or 5 times a power of ten", () => {
    assert.deepEqual([0.3, 1, 1.1, 2, 4.9, 5.1, 10, 130].map(roundStep), [0.5, 1, 2, 2, 5, 10, 10, 200]);
});
