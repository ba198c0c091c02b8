// How a result looks, in the bar, the chat and its own page: large numbers, a table, bars or a line.

import { bar, line, scaleOf } from "./charts.js";
import { h, icon } from "./dom.js";
import { link } from "./navigation.js";

const LONGEST_LARGE = 24;

/** `open` follows a link. Without it the browser does. */
export function figure(result, strings, open) {
  const cell = ({ text, url }) => link(url, text || "–", open) ?? (text || "–");
  if (!result.rowCount) return h("p", { class: "figure quiet" }, strings.noRows);
  if (result.display === "VALUES") return values(result, cell);
  const chart = result.display === "LINE" && line(result.series, strings);
  if (chart) return h("div", { class: "figure" }, chart);
  const rest = result.rowCount - result.rows.length;
  return h(
    "div",
    { class: "figure" },
    h("div", { class: "scroller", role: "group", "aria-label": strings.answer, tabindex: 0 }, table(result, cell)),
    rest > 0 && h("p", { class: "quiet" }, strings.moreRows(rest)),
  );
}

/** The figure, or why there is none. A preview that ran out of time has only its summary. */
export function answerView(result, strings, open, notComputed) {
  if (result.refusal) return h("div", { class: "left-out" }, icon("warning"), result.refusal);
  return result.isComputed ? figure(result, strings, open) : h("p", { class: "figure quiet" }, notComputed);
}

/** For a screen reader, which is told the answer as it arrives. */
export function spoken({ refusal, summary, display, rows }) {
  return refusal ?? (display === "VALUES" ? `${summary}: ${rows[0].map(({ text }) => text).join(", ")}` : summary);
}

function values({ columns, rows: [row] }, cell) {
  const value = (one, index) =>
    h(
      "div",
      {},
      h("dt", { class: row.length > 1 ? "quiet" : "visually-hidden" }, columns[index].label),
      h("dd", { class: one.text.length > LONGEST_LARGE && "long", dir: "auto" }, cell(one)),
    );
  return h("dl", { class: "figure values" }, row.map(value));
}

function table({ display, columns, rows, summary }, cell) {
  const amount = (row) => Number(row[1].value ?? NaN);
  const scale = display === "BARS" && scaleOf(rows.map(amount));
  const isNumber = (index) => (scale ? index > 0 : columns[index].kind === "NUMBER");
  const header = ({ label }, index) =>
    h("th", { scope: "col", class: isNumber(index) && "number", colspan: scale && index > 0 && 2 }, label);
  const data = (one, index, row) => [
    scale && index > 0 && h("td", { class: "track" }, bar(amount(row), scale)),
    h("td", isNumber(index) ? { class: "number" } : { dir: "auto" }, cell(one)),
  ];
  return h(
    "table",
    { class: scale && "bars", "aria-label": summary },
    h("thead", {}, h("tr", {}, columns.map(header))),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.map(data)))),
  );
}
