// The two buttons that open the command bar and the chat.

import { button, h, icon, iconButton } from "./dom.js";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);
const CAPTIONS = IS_APPLE ? { Mod: "⌘", Meta: "⌘", Alt: "⌥" } : { Mod: "Ctrl" };

export function launcher(bar, toggleChat) {
  const { strings } = bar;
  const shortcut = bar.getAttribute("shortcut") ?? "Mod+K";
  const hasKeys = shortcut !== "none";
  const caption = shortcut.split("+").map((key) => CAPTIONS[key] ?? key);
  const spelt = new Set(["Control", "Meta"].map((key) => shortcut.replace("Mod", key).replace("Ctrl", "Control")));
  const opener = button(
    [icon("search"), h("span", { part: "label" }, strings.open), hasKeys && h("kbd", { part: "label", "aria-hidden": "true" }, caption.join(" "))],
    () => bar.open(),
    { class: "opener", "aria-label": strings.open, "aria-haspopup": "dialog", "aria-keyshortcuts": hasKeys && [...spelt].join(" ") },
  );
  const chatButton = iconButton("chat", strings.assistant, toggleChat);
  chatButton.setAttribute("aria-expanded", "false");
  return { element: h("div", { class: "launcher", part: "buttons" }, opener, chatButton), chatButton };
}
