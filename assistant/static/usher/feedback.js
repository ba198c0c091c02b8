// How understood values, words that were left out and errors look, in the bar, the note and the chat alike.

import { button, h, icon } from "./dom.js";

const ISO_DATE = /^\d{4}-\d\d-\d\d/;

function comparison({ operator, value }, strings) {
  return (ISO_DATE.test(value) && strings.dateOperators[operator]) || strings.operators[operator];
}

function chipLabel(parameter, strings) {
  const compared = comparison(parameter, strings);
  return compared ? `${parameter.label} ${compared}` : `${parameter.label}:`;
}

export function chipText(parameter, strings) {
  return parameter.label ? `${chipLabel(parameter, strings)} ${parameter.feedback}` : parameter.feedback;
}

export function chipContent(parameter, strings) {
  // A condition that is no plain comparison comes as one phrase.
  if (!parameter.label) return h("span", { dir: "auto" }, parameter.feedback);
  const label = h("span", { class: "quiet" }, chipLabel(parameter, strings));
  return h("span", {}, label, " ", h("b", { dir: "auto" }, parameter.feedback));
}

export function chips(parameters, strings) {
  const chip = (parameter) => [h("span", { class: "chip" }, chipContent(parameter, strings)), " "];
  return parameters.length > 0 && h("span", { class: "chips" }, parameters.map(chip));
}

export function leftOut(unresolved, strings) {
  return unresolved.map(({ text, reason }) =>
    h(
      "span",
      { class: "left-out" },
      icon("warning"),
      h("span", {}, h("b", {}, `${strings.notApplied}: `), h("q", {}, text), `. ${reason} `),
    ),
  );
}

/** An error, with the button that gets her past it. Other codes come with the server's own translated message. */
export function problem(error, bar, retry) {
  const { strings } = bar;
  const reload = () => location.reload();
  const remedies = {
    // A page that needs a session asks her to sign in when it is loaded again.
    UNAUTHENTICATED: !bar.token && button(strings.signIn, reload),
    CSRF_FAILED: button(strings.reload, reload),
    LIMIT_EXCEEDED: false,
    UNSAFE_LINK: false,
  };
  return h(
    "div",
    { class: "problem", role: "alert" },
    icon("warning"),
    h("span", {}, strings.errors[error.code] ?? error.message),
    remedies[error.code] ?? (retry && button(strings.retry, retry)),
  );
}
