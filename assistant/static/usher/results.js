// What the bar offers for an empty input, and for each kind of resolution.
//
// A view has the list's `groups`, perhaps a `message` above them, and `hasDefault`: whether Enter takes the first row.
// Without a default, Enter sends what she typed. `spoken` is for a screen reader, where the message's own words won't do.
// Above all that go its `chips`.

import { answerView, spoken } from "./answer.js";
import { changingView, correctableChips, withAnswer } from "./corrections.js";
import { h, icon } from "./dom.js";
import { chips, leftOut } from "./feedback.js";

const ICONS = { PAGE: "page", ANSWER: "table", FUNCTION: "run", CHANGE: "pencil" };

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

/** A function or a change, which the chat carries out. */
function commandRow({ request, resolution, ranked: [{ kind, title }] }, strings, actions) {
  const { clarification, unresolved } = resolution;
  // A change that resolves has left nothing out.
  const warnings = kind === "FUNCTION" && leftOut(unresolved, strings);
  const details = clarification ? h("span", { class: "quiet" }, clarification.question) : warnings;
  const hint = clarification ? strings.proceed : kind === "CHANGE" ? strings.review : strings.run;
  return { icon: ICONS[kind], title, details, hint, run: () => actions.carryOut(request), isMain: true };
}

function pageRow({ request, resolution, isPreview }, strings, actions) {
  const { intent, unresolved, url } = resolution;
  const hint = unresolved.length ? strings.openAnyway : strings.openPage;
  const run = () => (isPreview ? actions.send(request) : actions.open(url, resolution, request));
  return { icon: "go", title: intent.title, details: leftOut(unresolved, strings), hint, run, isMain: true };
}

function runnersUp({ request, resolution, ranked }, strings, actions) {
  const row = ({ kind, title, pick }) => {
    const picked = withAnswer(request, pick);
    // She sees the values of anything that writes before it is carried out.
    const run = () => (["PAGE", "ANSWER"].includes(kind) ? actions.send(picked) : actions.revise(picked));
    return { icon: ICONS[kind], title, tag: strings.kinds[kind], hint: strings.choose, run };
  };
  // A question between readings lists them itself. Once she has answered or corrected, they are beside the point.
  if (resolution.status === "AMBIGUOUS" || request.answers.length) return [];
  return ranked.slice(resolution.status === "NO_MATCH" ? 0 : 1).map(row);
}

/** `shown` is a request with the API's offers for it, and the `chip` that she is changing, if any. */
export function offersView(shown, strings, actions) {
  if (shown.chip) {
    const { question, rows } = changingView(shown, strings, actions);
    return { message: message("pencil", question), groups: [{ rows }], hasDefault: true, count: rows.length };
  }
  const { request, resolution, isPreview } = shown;
  const { status, intent, parameters, unresolved, clarification } = resolution;
  const handOver = [`${strings.ask}: `, h("q", {}, request.text)];
  const assistant = { rows: [{ icon: "chat", title: handOver, run: () => actions.ask(request.text) }] };
  const others = runnersUp(shown, strings, actions);

  if (status === "NO_MATCH") {
    const reasons = [...new Set(unresolved.map(({ reason }) => reason))].join(" ");
    return {
      message: message("search", strings.noMatch, reasons && h("span", { class: "quiet" }, reasons)),
      groups: [assistant, { label: strings.nearest, rows: others }],
      hasDefault: !isPreview,
    };
  }
  const settled = { chips: correctableChips(shown, strings, actions), hasDefault: true };
  if (resolution.result) {
    const { rows, ...view } = resultView(shown, strings, actions);
    return { ...view, ...settled, groups: [{ rows: [...rows, ...others] }, assistant] };
  }
  if (shown.isForConversation) return { ...settled, groups: [{ rows: [commandRow(shown, strings, actions), ...others] }] };
  if (status === "RESOLVED") return { ...settled, groups: [{ rows: [pageRow(shown, strings, actions), ...others] }, assistant] };

  const choices = clarification.options.map(({ id, label }) => ({
    icon: "option",
    title: label,
    hint: strings.choose,
    run: () => actions.send(withAnswer(request, { clarificationId: clarification.id, optionId: id })),
  }));
  const about = [h("span", { class: "quiet" }, intent.title, " "), chips(parameters, strings), leftOut(unresolved, strings)];
  return {
    message: message("question", clarification.question, status === "NEEDS_INPUT" && about),
    groups: [{ rows: choices }, { label: strings.others, rows: others }, assistant],
    // A preview may arrive just as she presses Enter, which must not pick a record that she has not seen.
    hasDefault: !isPreview && choices.length > 0,
    count: choices.length,
  };
}
