// A bar and a line, in SVG. Sizes are percentages in attributes, so they fit any width and need no inline style.

import { svg } from "./dom.js";

const MOST_DOTS = 40;

const percent = (share) => `${(share * 100).toFixed(2)}%`;

/** Maps numbers to shares of a length. It always takes in zero, so that sizes compare truly. */
export function scaleOf(numbers) {
  const finite = numbers.filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...finite), Math.max(0, ...finite)];
  return (number) => (Number.isFinite(number) ? (number - low) / (high - low || 1) : -low / (high - low || 1));
}

export function bar(number, scale) {
  const [zero, end] = [scale(0), scale(number)];
  const place = { x: percent(Math.min(zero, end)), width: percent(Math.abs(end - zero)), height: "100%", rx: 3 };
  return svg("svg", { class: "bar", "aria-hidden": "true" }, svg("rect", place));
}

export function line(series, strings) {
  const points = series.filter(({ value }) => value !== null).map((point) => ({ ...point, value: Number(point.value) }));
  if (points.length < 2) return null;
  const [first, last] = [points[0], points.at(-1)];
  const scale = scaleOf(points.map(({ value }) => value));
  const span = Date.parse(last.at) - Date.parse(first.at) || 1;
  for (const point of points) {
    Object.assign(point, { x: (Date.parse(point.at) - Date.parse(first.at)) / span, y: 1 - scale(point.value) });
  }
  const highest = points.reduce((best, point) => (point.value > best.value ? point : best));
  const floor = 1 - scale(0);
  const path = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const said = ({ label, text }) => `${label}: ${text}`;
  const caption = (text, x, y, dy) => {
    const anchor = x < 0.25 ? "start" : x > 0.75 ? "end" : "middle";
    return svg("text", { x: percent(x), y: percent(y), dy, "text-anchor": anchor }, text);
  };
  const dot = (point) => {
    const place = { cx: percent(point.x), cy: percent(point.y), r: 3 };
    const isShown = points.length <= MOST_DOTS || point === highest;
    return svg("circle", { ...place, class: isShown ? "dot" : "dot faint" }, svg("title", {}, said(point)));
  };
  return svg(
    "svg",
    { class: "line", role: "img", "aria-label": strings.lineChart(said(first), said(last), said(highest)) },
    svg(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,${floor} ${path} 1,${floor}` }),
      svg("line", { x1: 0, x2: 1, y1: floor, y2: floor }),
      svg("polyline", { points: path }),
    ),
    points.map(dot),
    caption(first.label, 0, 1, 18),
    caption(last.label, 1, 1, 18),
    svg("g", { class: "peak" }, caption(said(highest), highest.x, highest.y, -9)),
  );
}
