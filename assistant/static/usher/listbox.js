// The list under a combobox. Focus stays in the input, and the arrow keys move a highlight.

import { fill, h, icon } from "./dom.js";

export class Listbox {
  #input;
  #onMove;
  #rows = [];
  #index = -1;

  constructor(input, label, onMove) {
    this.#input = input;
    this.#onMove = onMove;
    this.element = h("div", {
      id: "results",
      role: "listbox",
      "aria-label": label,
      hidden: true,
      onmousedown: (event) => event.preventDefault(),
    });
    input.setAttribute("aria-controls", this.element.id);
  }

  get active() {
    return this.#rows[this.#index];
  }

  /** A group has a `label` and `rows`. A row has an `icon`, a `title`, `run`, and perhaps `details`, a `tag` and a `hint`. */
  show(groups, hasDefault) {
    this.#rows = [];
    const group = ({ label, rows }) =>
      h(
        "div",
        { role: "group", "aria-label": label },
        label && h("div", { class: "group-label", "aria-hidden": "true" }, label),
        rows.map((row) => this.#option(row)),
      );
    fill(this.element, groups.filter(({ rows }) => rows.length).map(group));
    this.element.hidden = !this.#rows.length;
    this.element.scrollTop = 0;
    this.#input.setAttribute("aria-expanded", String(this.#rows.length > 0));
    this.#highlight(hasDefault ? 0 : -1);
  }

  move(step) {
    if (!this.#rows.length) return;
    const from = this.#index < 0 && step < 0 ? 0 : this.#index;
    this.#highlight((from + step + this.#rows.length) % this.#rows.length);
    this.active.element.scrollIntoView({ block: "nearest" });
    this.#onMove();
  }

  #option(row) {
    const index = this.#rows.length;
    const element = h(
      "div",
      { id: `result-${index}`, role: "option", class: row.isMain && "main", onclick: () => row.run() },
      icon(row.icon),
      h("span", { class: "summary" }, h("span", { class: "headline" }, row.title, " "), row.details),
      row.tag && h("span", { class: "tag" }, row.tag),
      h("span", { class: "hint", "aria-hidden": "true" }, row.hint, h("kbd", {}, icon("enter"))),
    );
    this.#rows.push({ ...row, element });
    return element;
  }

  #highlight(index) {
    this.#index = index;
    for (const row of this.#rows) row.element.setAttribute("aria-selected", String(row === this.active));
    if (this.active) this.#input.setAttribute("aria-activedescendant", this.active.element.id);
    else this.#input.removeAttribute("aria-activedescendant");
  }
}
