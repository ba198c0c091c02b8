// How a conversation looks: its messages, links, questions and calls.

import { answerView } from "./answer.js";
import { changeView } from "./changes.js";
import { button, fill, h, icon } from "./dom.js";
import { chips } from "./feedback.js";
import { link } from "./navigation.js";

const FIRST_FUNCTIONS = 6;
const STATUS_ICONS = { AWAITING_CONFIRMATION: "question", DONE: "check", FAILED: "warning", EXPIRED: "clock" };

export function bubble(side, speaker, text) {
  return h("p", { class: `bubble ${side}`, dir: "auto" }, h("span", { class: "visually-hidden" }, `${speaker}: `), text);
}

export function turnView(turn, isLatest, strings, actions) {
  const question = isLatest && turn.clarification;
  const option = ({ id, label }) => button(label, () => actions.answer(question.id, id, label));
  return h(
    "div",
    { class: "turn" },
    turn.text && bubble("hers", strings.you, turn.text),
    turn.reply && !isOnlyCard(turn) && bubble("ours", strings.assistant, turn.reply),
    outcome(turn, strings, actions),
    turn.calls.map((call) => callView(call, strings, actions)),
    question?.options?.length > 0 &&
      h("div", { class: "options", role: "group", "aria-label": question.question }, question.options.map(option)),
  );
}

/** The reply that proposes a change says nothing that its card does not. */
function isOnlyCard({ text, reply, calls }) {
  return Boolean(text) && calls.length === 1 && calls[0].change && !reply.includes("\n");
}

/** A stored answer is computed anew, so it may be missing or too slow now. Its own page has more time. */
function outcome({ result, url }, strings, { open }) {
  const follow = (address, caption) => link(address, [caption, icon("go")], open, { class: "link" });
  if (!result) return follow(url, strings.followLink);
  const hasPage = result.pageUrl && (result.display !== "VALUES" || !result.isComputed);
  return [
    answerView(result, strings, open, strings.openToCompute),
    hasPage ? follow(result.pageUrl, strings.fullAnswer) : follow(url, strings.records),
  ];
}

/** The card shows the stored call, so that what she confirms never depends on how a reply words it. */
function callView(call, strings, actions) {
  const { id, title, status, parameters, confirmOptions, change, response } = call;
  const { details, controls } = changeView(call, strings, actions);
  const primary = change?.kind === "DELETE" ? "button primary danger" : "button primary";
  const buttons = confirmOptions.map(({ code, caption, styleIsPrimary }) =>
    button(caption, () => actions.settle(id, code), { class: styleIsPrimary ? primary : "button" }),
  );
  // Every button that a function declares runs it, so she needs another way to say no.
  const hasDefaultButtons = confirmOptions.map(({ code }) => code).sort().join() === "cancel,confirm";
  if (buttons.length && !hasDefaultButtons) {
    buttons.push(button(strings.dismiss, () => actions.settle(id), { class: "link" }));
  }
  buttons.push(...controls);
  return h(
    "div",
    { class: "call", role: "group", "aria-label": title, "data-status": status, "data-kind": change?.kind },
    h("span", { class: "status" }, icon(STATUS_ICONS[status] ?? "close"), strings.statuses[status]),
    h("b", {}, title),
    chips(parameters, strings),
    details,
    link(response?.url, [response?.linkText ?? strings.followLink, icon("go")], actions.open, { class: "link" }),
    buttons.length > 0 && h("div", { class: "buttons" }, buttons),
  );
}

export function waitingView(strings) {
  return h("p", { class: "waiting" }, h("i"), h("i"), h("i"), h("span", {}, strings.waiting));
}

export function welcomeView(functions, strings, pick) {
  const all = functions.map(({ title }) => button(title, () => pick(title)));
  const showAll = () => fill(buttons, all).children[FIRST_FUNCTIONS].focus();
  const more = all.length > FIRST_FUNCTIONS && button(strings.showAll(all.length), showAll, { class: "link" });
  const buttons = h("div", { class: "buttons" }, all.slice(0, FIRST_FUNCTIONS), more);
  return h(
    "div",
    { class: "welcome" },
    icon("chat"),
    h("b", {}, strings.welcome),
    h("span", { class: "quiet" }, strings.welcomeDetail),
    buttons,
  );
}
