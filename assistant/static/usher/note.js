// The note on the page that she lands on: what was understood, and what was not applied.

import { button, fill, h, icon, iconButton, styledShadow } from "./dom.js";
import { chips, leftOut } from "./feedback.js";

const views = new WeakMap();

/** The page's own <usher-note>, or a new one where the admin shows its messages. */
function place() {
  const own = document.querySelector("usher-note");
  if (own) return own;
  const host = h("usher-note");
  const content = document.querySelector("main > #content");
  if (content) content.before(host);
  else (document.querySelector("#content, #grp-content") ?? document.querySelector("main") ?? document.body).prepend(host);
  return host;
}

export async function showNote(bar, { request, title, parameters, unresolved, download }, dismiss) {
  const { strings } = bar;
  const host = place();
  if (!views.has(host)) views.set(host, styledShadow(host, bar.stylesheet));
  const { content, ready } = views.get(host);
  content.setAttribute("role", "status");
  await ready;
  // A screen reader announces a change to a live region, but not the region's arrival.
  await new Promise(requestAnimationFrame);
  fill(
    content,
    h(
      "div",
      { class: "note", part: "note" },
      icon("check"),
      h(
        "div",
        { class: "summary" },
        h("span", { class: "headline" }, `${strings.understood}: `, h("b", {}, title), " "),
        chips(parameters, strings),
        download && h("a", { class: "link", href: download, download: true }, icon("download"), strings.download),
        leftOut(unresolved, strings),
      ),
      request && button(strings.rephrase, () => bar.edit(request), { class: "link" }),
      iconButton("close", strings.dismiss, dismiss),
    ),
  );
}

export function hideNote() {
  views.get(document.querySelector("usher-note"))?.content.replaceChildren();
}
