// What the bar offers for an empty input, and for each kind of resolution.
//
// A view has the list's `groups`, perhaps a `message` above them, and `hasDefault`: whether Enter takes the first row.
// Without a default, Enter sends what she typed. `spoken` is for a screen reader, where the message's own words won't do.

import { answerView, spoken } from "./answer.js";
import { h, icon } from "./dom.js";
import { chips, leftOut } from "./feedback.js";

function message(iconName, headline, ...details) {
  const summary = h("span", { class: "summary" }, h("span", { class: "headline" }, headline, " "), details);
  return h("div", { class: "message" }, icon(iconName), summary);
}

export function suggestionsView({ recent, examples }, strings, actions) {
  const row = (iconName) => (text) => ({ icon: iconName, title: text, run: () => actions.say(text) });
  const known = new Set(recent.map((text) => text.toLowerCase()));
  const fresh = examples.filter((text) => !known.has(text.toLowerCase()));
  return {
    message: !recent.length && !fresh.length && message("idea", strings.noSuggestions),
    groups: [
      { label: strings.recent, rows: recent.map(row("clock")) },
      { label: strings.examples, rows: fresh.map(row("idea")) },
    ],
    hasDefault: true,
  };
}

/** Where Enter leads from an answer: a lone value to its records, and a table to the whole of it. */
export function destination({ url, result }) {
  return (result && result.display !== "VALUES" && result.rowCount > 0 && result.pageUrl) || url;
}

function resultView({ request, resolution, isPreview }, strings, actions) {
  const { result, url, downloadUrl, unresolved } = resolution;
  const isPending = result.isComputed === false;
  const row = (iconName, title, address) => ({
    icon: iconName,
    title,
    address,
    hint: strings.openPage,
    run: () => actions.open(address),
  });
  const places = [row("go", strings.records, url), row("table", strings.fullAnswer, result.pageUrl)];
  if (destination(resolution) !== url) places.reverse();
  // Only a sentence that is sent is logged, and so offered again.
  if (isPreview && !isPending) places[0].run = () => actions.send(request);
  const rows = [
    isPending && { icon: "enter", title: strings.compute, hint: strings.choose, run: () => actions.send(request) },
    ...places.filter(({ address }) => address),
    downloadUrl && !result.refusal && row("download", strings.download, downloadUrl),
  ];
  return {
    message: h(
      "div",
      { class: "answer" },
      h("span", { class: "headline", dir: "auto" }, result.summary ?? resolution.intent.title),
      leftOut(unresolved, strings),
      answerView(result, strings, (address) => actions.open(address), strings.enterToCompute),
    ),
    spoken: spoken(result),
    rows: rows.filter(Boolean),
  };
}

export function resolutionView({ request, resolution, isPreview }, strings, actions) {
  const { status, intent, parameters, unresolved, clarification } = resolution;
  const details = [chips(parameters, strings), leftOut(unresolved, strings)];
  const options = clarification?.options ?? [];
  const alternatives = resolution.alternatives
    .filter(({ title }) => !options.some(({ label }) => label === title))
    .map(({ title, url }) => ({
      icon: "page",
      title,
      hint: strings.openPage,
      // One with no address needs an answer first, and its title asks for it.
      run: () => (url ? actions.open(url) : actions.say(title)),
    }));
  const handOver = [`${strings.ask}: `, h("q", {}, request.text)];
  const assistant = { rows: [{ icon: "chat", title: handOver, run: () => actions.ask(request.text) }] };
  // Once she is answering a question, other pages are beside the point.
  const others = { label: strings.others, rows: request.answers.length ? [] : alternatives };

  if (resolution.isCommand) {
    const run = () => actions.ask(request.text);
    const main = { icon: "chat", title: h("q", {}, request.text), hint: strings.review, run, isMain: true };
    return { groups: [{ label: strings.command, rows: [main] }, others], hasDefault: true };
  }
  if (resolution.result) {
    const { rows, ...view } = resultView({ request, resolution, isPreview }, strings, actions);
    return { ...view, groups: [{ rows }, others, assistant], hasDefault: true };
  }
  if (status === "RESOLVED") {
    const hint = unresolved.length ? strings.openAnyway : strings.openPage;
    const run = () => (isPreview ? actions.send(request) : actions.open(resolution.url, resolution, request.text));
    const main = { icon: "go", title: intent.title, details, hint, run, isMain: true };
    return { groups: [{ label: strings.goTo, rows: [main] }, others, assistant], hasDefault: true };
  }
  if (status === "NO_MATCH") {
    const reasons = [...new Set(unresolved.map(({ reason }) => reason))].join(" ");
    return {
      message: message("search", strings.noMatch, reasons && h("span", { class: "quiet" }, reasons)),
      groups: [assistant, { label: strings.nearest, rows: alternatives }],
      hasDefault: !isPreview,
    };
  }
  const choices = options.map(({ id, label }) => ({
    icon: status === "AMBIGUOUS" ? "page" : "option",
    title: label,
    hint: strings.choose,
    run: () => {
      const answer = { clarificationId: clarification.id, optionId: id };
      actions.send({ ...request, answers: [...request.answers, answer] });
    },
  }));
  const about = status === "NEEDS_INPUT" && [h("span", { class: "quiet" }, intent.title, " "), details];
  return {
    message: message("question", clarification.question, about),
    groups: [{ rows: choices }, others, assistant],
    // A preview may arrive just as she presses Enter, which must not pick a record that she has not seen.
    hasDefault: !isPreview && choices.length > 0,
    count: choices.length,
  };
}
