import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

/**
 * Opens a report. The test fails if the page logs anything, throws, raises a dialog or asks for another file.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions & {hash?: string}} options
 */
export async function openReport(test, browser, file, { hash = "", ...options } = {}) {
    const url = pathToFileURL(file).href;
    const page = await browser.newPage(options);
    /** @type {string[]} */
    const problems = [];
    page.on("console", (message) => problems.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => problems.push(`exception: ${error.message}`));
    page.on("dialog", (dialog) => {
        problems.push(`dialog: ${dialog.message()}`);
        void dialog.dismiss();
    });
    page.on("request", (request) => {
        if (request.url().split("#")[0] !== url) problems.push(`request: ${request.url()}`);
    });
    test.after(async () => {
        await page.close();
        assert.deepEqual(problems, []);
    });
    await page.goto(url + hash);
    return page;
}

/**
 * The texts in one column of the rows that a table shows.
 * @param {import("playwright-core").Page | import("playwright-core").Locator} page
 * @param {string} key
 */
export function column(page, key) {
    return page.locator(`.row > .column-${key}`).allTextContents();
}

/** @param {string} text Gives it with single, ordinary spaces. */
export function spaced(text) {
    return text.replace(/\s+/g, " ");
}

/**
 * What the elements that match show, with single spaces.
 * @param {import("playwright-core").Page | import("playwright-core").Locator} within
 * @param {string} selector
 */
export async function textOf(within, selector) {
    return spaced((await within.locator(selector).allInnerTexts()).join(" "));
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
export function buttonNamed(page, name) {
    return page.getByRole("button", { name, exact: true });
}
