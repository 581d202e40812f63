import { h } from "../kit/dom.js";

/** @import { Child } from "../kit/dom.js" */

/** @param {...Child} children What a section shows, to stand below its title. */
export function intro(...children) {
    return h("p", { class: "note intro" }, ...children);
}
