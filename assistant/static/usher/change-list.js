// The admin's list, where the chat is open beside it: its ticked rows, and its actions.

import { h } from "./dom.js";

/** The keys of the list's ticked rows. Once she has selected all across its pages, its filters say which. */
export function tickedRows() {
  if (document.querySelector('form [name="select_across"]')?.value === "1") return [];
  return [...document.querySelectorAll('form [name="_selected_action"]:checked')].map(({ value }) => value);
}

/** Sends an action's form as its list would. The token goes only to the server that it is for. */
export function postAction({ url, form }, { endpoint, csrfToken: token }) {
  const target = new URL(url, location.href);
  if (!token || target.origin !== new URL(endpoint, location.href).origin) return false;
  const fields = [...form, { name: "csrfmiddlewaretoken", value: token }];
  const element = h("form", { method: "post", action: target, hidden: true });
  element.append(...fields.map(({ name, value }) => h("input", { type: "hidden", name, value })));
  document.body.append(element);
  HTMLFormElement.prototype.submit.call(element);
  element.remove();
  return true;
}
