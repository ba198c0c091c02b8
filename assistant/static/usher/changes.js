// The part of a call's card that shows a change in the admin.

import { button, h, icon } from "./dom.js";
import { link } from "./navigation.js";

/** Gives the rows and notes, and the controls that go beside the call's own buttons. */
export function changeView({ id, status, change }, strings, actions) {
  if (!change || !["AWAITING_CONFIRMATION", "DONE"].includes(status)) return { details: [], controls: [] };
  const { rowCount, url, notes, canUndo, rows, nextPage } = change;
  const row = ({ name, differences }) =>
    h("li", {}, h("span", { dir: "auto" }, name), differences.map((difference) => differenceView(difference, strings)));
  const others = rowCount - rows.length;
  return {
    details: [
      h("ul", { class: "changed" }, rows.map(row), others > 0 && h("li", { class: "quiet" }, strings.otherRows(others))),
      status !== "DONE" && notes.map((note) => h("span", { class: "consequence" }, note)),
      url && link(url, [strings.showRows(rowCount), icon("go")], actions.open, { class: "link" }),
    ],
    controls: [
      canUndo && button(strings.undo, () => actions.undo(id)),
      nextPage && button(strings.carryOn, () => actions.carryOn(nextPage)),
    ].filter(Boolean),
  };
}

function differenceView({ label, before, after }, strings) {
  const spoken = (text) => h("span", { class: "visually-hidden" }, `${text} `);
  return h(
    "span",
    { class: "difference" },
    h("span", { class: "quiet" }, `${label}: `),
    before && h("del", { dir: "auto" }, spoken(strings.before), before),
    before && after && icon("go"),
    after && h("ins", { dir: "auto" }, spoken(strings.after), after),
  );
}
