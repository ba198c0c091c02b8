// The chips under the bar's input, by which she changes or removes what was understood.

import { button, h, iconButton } from "./dom.js";
import { chipContent, chipText } from "./feedback.js";

export function withAnswer(request, answer) {
  return { ...request, answers: [...request.answers, answer] };
}

export function correctableChips(shown, strings, actions) {
  const view = (chip) => {
    const { parameter, changeId, removal } = chip;
    const [content, text] = [chipContent(parameter, strings), chipText(parameter, strings)];
    const label = strings.changeChip(text);
    const change = () => actions.change({ ...shown, chip });
    return h(
      "span",
      { class: "chip" },
      changeId ? button(content, change, { class: "value", "aria-label": label, title: label }) : content,
      removal && iconButton("close", strings.removeChip(text), () => actions.revise(withAnswer(shown.request, removal))),
    );
  };
  return shown.chips.length > 0 && h("div", { class: "chips", role: "group", "aria-label": strings.understood }, shown.chips.map(view));
}

/** What the bar shows while she has yet to type a chip's new value. */
export function changingView({ request, chip }, strings, actions) {
  const row = (text) => ({
    icon: "option",
    title: text,
    hint: strings.choose,
    run: () => actions.revise(withAnswer(request, { clarificationId: chip.changeId, text })),
  });
  const rows = chip.replacements.filter((text) => text !== chip.parameter.feedback).map(row);
  return { question: strings.changeTo(chipText(chip.parameter, strings)), rows };
}
