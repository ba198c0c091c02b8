// The keys that open the command bar.
//
// The middleware loads this as a classic script, which runs before the page is whole and long before the modules.
// Other pages get it as a module. So it has no imports, and may run twice.

(() => {
  const ONCE = Symbol.for("usher.shortcut");
  if (window[ONCE]) return;
  window[ONCE] = true;

  function isKey({ key = "", code }, wanted) {
    if (wanted === "Space") return code === "Space";
    // A keyboard for another alphabet has no K, so there the key's place counts.
    if (/^[a-z]$/i.test(wanted) && !/^[a-z]$/i.test(key)) return code === `Key${wanted.toUpperCase()}`;
    return key.toLowerCase() === wanted.toLowerCase();
  }

  function matches(event, shortcut) {
    const { ctrlKey, metaKey, altKey, shiftKey } = event;
    const modifiers = shortcut.split("+");
    const key = modifiers.pop();
    const has = (name) => modifiers.includes(name);
    const hasCommandKeys = has("Mod") ? ctrlKey || metaKey : ctrlKey === has("Ctrl") && metaKey === has("Meta");
    // Some keyboards need Shift for a sign such as "/".
    const hasShift = shiftKey === has("Shift") || (shiftKey && /^\W$/.test(key));
    const [target] = event.composedPath();
    const isTyping = !ctrlKey && !metaKey && !altKey && event.key?.length === 1 && isField(target);
    return isKey(event, key) && hasCommandKeys && altKey === has("Alt") && hasShift && !isTyping;
  }

  function isField(element) {
    return element.isContentEditable || element.matches?.("input, textarea, select");
  }

  /** An unseen input takes her keys until the bar is ready to take them over. */
  function holdKeys(bar) {
    const input = document.createElement("input");
    Object.assign(input.style, { position: "fixed", top: 0, opacity: 0 });
    input.addEventListener("keydown", (event) => {
      event.stopPropagation();
      if (event.key === "Escape") input.remove();
      if (event.key !== "Enter" || event.isComposing || !input.value.trim()) return;
      input.readOnly = true;
      bar.early.sentWith = event;
    });
    bar.early?.input.remove();
    bar.early = { input };
    document.body.append(input);
    input.focus();
  }

  document.addEventListener("keydown", (event) => {
    const bar = document.querySelector("usher-bar");
    // A text editor on the page may use the shortcut for its links.
    if (!bar || event.defaultPrevented || !matches(event, bar.getAttribute("shortcut") ?? "Mod+K")) return;
    event.preventDefault();
    event.stopPropagation(); // A theme may open a palette of its own on the same keys.
    if (event.repeat) return;
    if (bar.isReady) bar.toggle();
    else holdKeys(bar);
  });
})();
