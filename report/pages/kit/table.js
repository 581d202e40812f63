import { fill, h } from "./dom.js";
import { breakingLongWords, keepFitted } from "./fit.js";
import { number } from "./format.js";
import { hashLink } from "./jump.js";
import { button, facts } from "./parts.js";
import { orderOf, selectRows, subsetOf } from "./rows.js";
import { term, termMark } from "./term.js";
import { hashOf, kDefaultView, readParameter, readView } from "./view.js";

/** @import { Column, TableSpec } from "./rows.js" */
/** @import { View } from "./view.js" */

const kPageRows = 50;

/**
 * A table that sorts, filters and opens its rows. Only one page of them is ever in the document.
 * Columns that do not fit are hidden, and an open row shows their values.
 * Its controls are built once and then updated, so that they keep the keyboard's focus.
 * @template Row
 */
export class Table {
    #spec;
    #view;
    #page = 1;
    #pages = 1;
    /** @type {(() => void)[]} Each brings a control in line with the view. */
    #updates = [];
    #body = h("tbody");
    #table;
    /** @type {Map<HTMLElement, Row>} Where each open row shows the values of the hidden columns. */
    #overflows = new Map();
    #range = h("span", { role: "status" });

    /** @param {TableSpec<Row>} spec */
    constructor(spec) {
        this.#spec = spec;
        this.#view = readView(spec.id);
        const head = h("thead", {}, h("tr", {}, spec.columns.map((column) => this.#heading(column))));
        this.#table = h("table", { "aria-label": spec.id }, head, this.#body);
        this.element = h("div", { class: "table", tabindex: -1 },
            h("div", { class: "toolbar" }, this.#search(), this.#filters()),
            this.#subset(),
            this.#table,
            h("div", { class: "pager" }, this.#range, this.#turner("Previous", -1), this.#turner("Next", 1)));
        this.#draw();
        keepFitted(this.element, () => this.#fit());
        addEventListener("hashchange", () => this.#follow());
        requestAnimationFrame(() => this.#revealIfLinked());
    }

    /** @param {Partial<View>} view Takes the reader to this view, from which Back returns. */
    show(view) {
        this.#view = { ...kDefaultView, ...view };
        history.pushState(null, "", hashOf(this.#spec.id, this.#view));
        this.#draw();
        this.#reveal();
    }

    #follow() {
        const { id } = this.#spec;
        if (hashOf(id, readView(id)) === hashOf(id, this.#view)) return;
        this.#view = readView(id);
        this.#draw();
        this.#revealIfLinked();
    }

    #revealIfLinked() {
        if (Object.values(this.#view).some(Boolean) && !readParameter("section")) this.#reveal();
    }

    #reveal() {
        const opener = this.#body.querySelector(".opener[aria-expanded=true]");
        const target = opener instanceof HTMLElement ? opener : this.element;
        target.focus({ preventScroll: true });
        target.scrollIntoView();
    }

    /** @param {Partial<View>} change */
    #remember(change) {
        Object.assign(this.#view, change);
        history.replaceState(null, "", hashOf(this.#spec.id, this.#view));
    }

    /** @param {Partial<View>} change */
    #change(change) {
        this.#remember({ page: "", open: "", ...change });
        this.#draw();
    }

    #openKeys() {
        return new Set(this.#view.open.split(",").filter(Boolean));
    }

    #draw() {
        const { id, key, rows: all } = this.#spec;
        const rows = selectRows(this.#spec, this.#view);
        const open = this.#openKeys();
        const pageOfOpen = Math.floor(rows.findIndex((row) => open.has(key(row))) / kPageRows) + 1;
        this.#pages = Math.ceil(rows.length / kPageRows);
        this.#page = Math.max(1, Math.min(parseInt(this.#view.page) || pageOfOpen, this.#pages));

        const first = (this.#page - 1) * kPageRows;
        const shown = rows.slice(first, first + kPageRows);
        this.#overflows.clear();
        fill(this.#body, shown.flatMap((row) => this.#row(row, open.has(key(row)))));
        const range = `${number(first + 1)}–${number(first + shown.length)} of ${number(rows.length)}`;
        const among = rows.length < all.length ? `, filtered from ${number(all.length)}` : "";
        fill(this.#range, rows.length ? `Rows ${range}${among}` : `No ${id} match`);
        for (const update of this.#updates) update();
        if (this.element.clientWidth > 0) this.#fit();
    }

    /** Wraps the titles and then hides columns from the right, until the table fits. A verdict is the last to go. */
    #fit() {
        const { columns } = this.#spec;
        const lines = [...this.#table.rows].filter((line) => !line.matches(".details"));
        const cellsOf = (/** @type {Column<Row>} */ column) => lines.map(({ cells }) => cells[columns.indexOf(column)]);
        const overflows = () => this.#table.offsetWidth > this.element.clientWidth;
        const worth = (/** @type {Column<Row>} */ column) =>
            2 * Number(cellsOf(column).some((cell) => cell.querySelector(".badge"))) +
            Number(column === orderOf(this.#spec, this.#view).column);

        for (const cell of columns.flatMap(cellsOf)) cell.hidden = false;
        this.element.classList.remove("tight");
        this.element.classList.toggle("tight", overflows());
        for (const column of columns.slice(1).reverse().sort((a, b) => worth(a) - worth(b))) {
            if (!overflows()) break;
            for (const cell of cellsOf(column)) cell.hidden = true;
        }

        const hidden = columns.filter((column) => !cellsOf(column)[0].checkVisibility());
        for (const [holder, row] of this.#overflows) {
            if (holder.isConnected) fill(holder, this.#values(row, hidden));
            else this.#overflows.delete(holder);
        }
    }

    /**
     * @param {Row} row
     * @param {Column<Row>[]} columns
     */
    #values(row, columns) {
        const list = facts(columns.map((column) => {
            const value = h("span", {}, this.#content(row, column));
            return [column.meaning ? term(column.title, column.meaning) : column.title, value.hasChildNodes() && value];
        }));
        return list.hasChildNodes() && list;
    }

    /** @param {Column<Row>} column */
    #classOf(column) {
        return [`column-${column.key}`, column.numeric && "numeric", column.from].filter(Boolean).join(" ");
    }

    /**
     * @param {Row} row
     * @param {Column<Row>} column
     */
    #content(row, column) {
        if (column.cell) return column.cell(row);
        const value = column.value(row);
        return typeof value === "number" ? number(value) : value;
    }

    /**
     * @param {Row} row
     * @param {boolean} isOpen
     */
    #row(row, isOpen) {
        const { columns, key } = this.#spec;
        const opener = h("button", { type: "button", class: "opener", "aria-expanded": isOpen },
            this.#content(row, columns[0]));
        const toggle = (/** @type {Event} */ event) => {
            const isSelecting = event.target !== opener && getSelection()?.isCollapsed === false;
            if (isSelecting) return;
            const open = this.#openKeys();
            const wasOpen = open.delete(key(row));
            if (wasOpen) {
                line.nextElementSibling?.remove();
            } else {
                open.add(key(row));
                line.after(this.#details(row));
                this.#fit();
            }
            opener.setAttribute("aria-expanded", String(!wasOpen));
            this.#remember({ open: [...open].join(","), page: String(this.#page) });
        };
        const line = h("tr", { class: "row", click: toggle }, columns.map((column, index) => breakingLongWords(
            h("td", { class: this.#classOf(column) }, index === 0 ? opener : this.#content(row, column)))));
        return isOpen ? [line, this.#details(row)] : [line];
    }

    /** @param {Row} row */
    #details(row) {
        const { id, columns, details, key } = this.#spec;
        const link = hashLink("Link to this row", () => hashOf(id, { ...kDefaultView, open: key(row) }));
        const overflow = h("div", { class: "overflow" });
        this.#overflows.set(overflow, row);
        return h("tr", { class: "details" },
            h("td", { colspan: columns.length }, h("div", {}, overflow, details(row), link)));
    }

    /** @param {Column<Row>} column */
    #heading(column) {
        const sort = () => {
            const order = orderOf(this.#spec, this.#view);
            const descend = order.column === column ? !order.descending : column.numeric;
            this.#change({ sort: descend ? `-${column.key}` : column.key });
        };
        const heading = h("th", { scope: "col", class: this.#classOf(column) },
            h("button", { type: "button", click: sort }, column.title),
            column.meaning && termMark(column.title, column.meaning));
        this.#updates.push(() => {
            const order = orderOf(this.#spec, this.#view);
            heading.ariaSort = order.column !== column ? null : order.descending ? "descending" : "ascending";
        });
        return heading;
    }

    #search() {
        const label = `Filter ${this.#spec.id}`;
        const field = h("input", { type: "search", "aria-label": label, placeholder: `${label} (press /)` });
        field.addEventListener("input", () => this.#change({ find: field.value }));
        this.#updates.push(() => {
            if (field.value !== this.#view.find) field.value = this.#view.find;
        });
        return field;
    }

    /** Offers the filters that any row passes. Each counts the rows of the chosen subset only. */
    #filters() {
        const { filters, rows } = this.#spec;
        if (filters.length === 0) return [];
        const offered = [{ key: "", label: "all", has: () => true }, ...filters].filter(({ has }) => rows.some(has));
        return offered.map(({ key, label, has }) => {
            const count = h("b");
            const chip = h("button", { type: "button", class: "chip", click: () => this.#change({ filter: key }) },
                `${label} `, count);
            this.#updates.push(() => {
                const subset = subsetOf(this.#spec, this.#view);
                fill(count, number(rows.filter((row) => has(row) && (subset?.has(row) ?? true)).length));
                chip.setAttribute("aria-pressed", String(this.#view.filter === key));
            });
            return chip;
        });
    }

    #subset() {
        const label = h("span");
        const clear = button("Clear", () => {
            this.#change({ only: "" });
            this.element.focus({ preventScroll: true });
        });
        const line = h("p", { class: "subset info" }, label, clear);
        this.#updates.push(() => {
            const subset = subsetOf(this.#spec, this.#view);
            line.hidden = !subset;
            fill(label, h("strong", {}, "Only: "), subset?.label);
        });
        return line;
    }

    /**
     * @param {string} label
     * @param {number} step
     */
    #turner(label, step) {
        const canTurn = () => this.#page + step >= 1 && this.#page + step <= this.#pages;
        const turner = button(label, () => {
            if (!canTurn()) return;
            this.#change({ page: String(this.#page + step) });
            this.element.scrollIntoView();
        });
        this.#updates.push(() => {
            turner.hidden = this.#pages <= 1;
            turner.setAttribute("aria-disabled", String(!canTurn()));
        });
        return turner;
    }
}
