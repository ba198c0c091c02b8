// The part of a call's card that shows a change in the admin, and what a change needs of the page around the chat.

import { button, h, icon } from "./dom.js";
import { link, webAddress } from "./navigation.js";

export const CHANGE = `change {
  kind rowCount url notes canUndo rows { name differences { label before after } } nextPage { url form { name value } }
}`;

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

/** The keys of the list's ticked rows. Once she has selected all across its pages, its filters say which. */
export function tickedRows() {
  if (document.querySelector('#changelist-form [name="select_across"]')?.value === "1") return [];
  return [...document.querySelectorAll('#changelist-form [name="_selected_action"]:checked')].map(({ value }) => value);
}

/** Sends an action's form as its list would. The token goes only to the server that it is for. */
export function postAction({ url, form }, endpoint, token) {
  const target = webAddress(url);
  if (!token || target?.origin !== new URL(endpoint, location.href).origin) return false;
  const fields = [...form, { name: "csrfmiddlewaretoken", value: token }];
  const element = h("form", { method: "post", action: target, hidden: true });
  element.append(...fields.map(({ name, value }) => h("input", { type: "hidden", name, value })));
  document.body.append(element);
  HTMLFormElement.prototype.submit.call(element);
  element.remove();
  return true;
}
