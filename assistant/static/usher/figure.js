// <usher-figure>: the numbers or the chart on an answer's own page, drawn from the JSON inside the element.

import { figure } from "./answer.js";
import { fill, styledShadow } from "./dom.js";
import { stringsFor } from "./strings.js";

for (const host of document.querySelectorAll("usher-figure")) {
  const { content } = styledShadow(host, host.getAttribute("stylesheet"));
  fill(content, figure(JSON.parse(host.firstElementChild.textContent), stringsFor(document.documentElement.lang)));
}
