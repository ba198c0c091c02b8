// Builds elements. Strings become text nodes and are never parsed, so no record's name can become markup.

/** `onclick` and the like become listeners. Attributes and children that are null, undefined or false are left out. */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const ICONS = {
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l5 5",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  go: "M4 12h15M13 6l6 6-6 6",
  page: "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  idea: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  question: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17h.01",
  option: "M9 6l6 6-6 6",
  warning: "M12 4L2.5 20h19zM12 10v4M12 17h.01",
  check: "M5 12.5l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  back: "M20 12H5M11 6l-6 6 6 6",
  add: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
  enter: "M19 5v6a3 3 0 0 1-3 3H5M9 10l-4 4 4 4",
  table: "M4 5h16v14H4zM4 10h16M10 5v14",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  run: "M13 3L5 13.5h6L10 21l9-11h-6z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

export function button(caption, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, caption);
}

export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, { class: "icon-button", "aria-label": label, title: label });
}

const SETTLING_TIME = 700;

/**
 * The second half of a double click must not press a button that has just taken the place of the first one's.
 * Gives the function to call whenever the container is filled anew.
 */
export function guardAgainstDoubleClicks(container, selector) {
  let last = null;
  let filledAt = 0;
  const guard = (event) => {
    if (!event.detail) return; // It came from the keyboard.
    const hasStayed = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 8;
    const isEcho = hasStayed && (event.detail > 1 || performance.now() - filledAt < SETTLING_TIME);
    if (isEcho && event.target.closest(selector)) event.stopPropagation();
    last = event;
  };
  container.addEventListener("click", guard, { capture: true });
  return () => (filledAt = performance.now());
}

/** Gives `host` a shadow tree that stays hidden until its styles arrive. A link needs no 'unsafe-inline'. */
export function styledShadow(host, stylesheet) {
  const content = h("div", { class: "usher", hidden: true });
  const link = h("link", { rel: "stylesheet", href: stylesheet });
  link.nonce = document.querySelector("usher-bar + script")?.nonce ?? "";
  const ready = new Promise((resolve) => {
    link.onload = link.onerror = () => {
      content.hidden = false;
      resolve();
    };
  });
  host.attachShadow({ mode: "open" }).append(link, content);
  return { content, ready };
}
