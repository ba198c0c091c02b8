// <usher-bar>: two buttons, the command bar and the chat panel. docs/command-bar.md describes its public surface.

import { Api } from "./api.js";
import { Chat } from "./chat.js";
import { button, fill, h, icon, iconButton, styledShadow } from "./dom.js";
import { Navigator } from "./navigation.js";
import { hideNote } from "./note.js";
import { Palette } from "./palette.js";
import { Store } from "./store.js";
import { stringsFor } from "./strings.js";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

function isShortcut({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  // A keyboard for another alphabet has no K, so there the key's place counts.
  const isK = /^[a-z]$/i.test(key) ? key.toLowerCase() === "k" : code === "KeyK";
  return isK && (ctrlKey || metaKey) && !altKey && !shiftKey;
}

class UsherBar extends HTMLElement {
  #token = null;
  #view;
  #palette;
  #chat;
  #lifetime;
  #restored;

  constructor() {
    super();
    // A page may have set the token before this script was loaded.
    if (Object.hasOwn(this, "token")) {
      this.#token = this.token;
      delete this.token;
    }
  }

  /** A bearer token, in place of the session. Another token may be another user's, so everything starts afresh. */
  get token() {
    return this.#token;
  }

  set token(token) {
    if (token === this.#token) return;
    this.#token = token;
    if (this.#lifetime) this.#start();
  }

  /** Opens the command bar, with `text` typed into it. */
  async open(text = "") {
    await this.#view.ready;
    // A modal dialog inside a hidden element would freeze the page with nothing to see.
    if (this.checkVisibility()) this.#palette.open(text);
  }

  /** Opens the chat panel, and sends `text` if there is any. */
  async ask(text = "") {
    await this.#restored;
    if (!this.checkVisibility()) return;
    await this.#chat.open();
    if (text) await this.#chat.send(text);
  }

  get language() {
    const language = this.closest("[lang]")?.lang || navigator.language;
    return language.replace("_", "-");
  }

  get strings() {
    return stringsFor(this.language);
  }

  get stylesheet() {
    return this.getAttribute("stylesheet") ?? new URL("usher.css", import.meta.url);
  }

  /** Whether the page left the event's default action to us. */
  emit(name, detail) {
    const init = { detail, bubbles: true, composed: true, cancelable: true };
    return this.dispatchEvent(new CustomEvent(`usher:${name}`, init));
  }

  connectedCallback() {
    this.#view ??= styledShadow(this, this.stylesheet);
    this.#start();
  }

  disconnectedCallback() {
    this.#lifetime.abort();
    this.#lifetime = null;
  }

  #start() {
    this.#lifetime?.abort();
    this.#lifetime = new AbortController();
    const { signal } = this.#lifetime;
    this.api = new Api(this);
    this.store = new Store(async () => (!this.token && this.getAttribute("storage-key")) || this.api.run("storageKey"));
    this.navigator = new Navigator(this, signal);
    this.#palette = new Palette(this);
    this.#chat = new Chat(this, signal);
    fill(this.#view.content, this.#buttons(), this.#palette.element, this.#chat.element);
    hideNote();
    document.addEventListener("keydown", (event) => this.#pressed(event), { signal });
    this.#restored = this.#restore(signal);
  }

  async #restore(signal) {
    await this.#view.ready;
    const stored = await this.store.read();
    if (signal.aborted) return;
    if (stored.note) this.navigator.arrive(stored.note);
    this.#chat.restore(stored);
  }

  #buttons() {
    const { strings } = this;
    const shortcut = h("kbd", { "aria-hidden": "true" }, IS_APPLE ? "⌘ K" : "Ctrl K");
    const opener = button([icon("search"), h("span", {}, strings.open), shortcut], () => this.open(), {
      class: "opener",
      "aria-haspopup": "dialog",
      "aria-keyshortcuts": "Control+K Meta+K",
    });
    const toggleChat = () => (this.#chat.element.open ? this.#chat.close() : this.ask());
    this.chatButton = iconButton("chat", strings.assistant, toggleChat);
    this.chatButton.setAttribute("aria-expanded", "false");
    return h("div", { class: "launcher", part: "buttons" }, opener, this.chatButton);
  }

  #pressed(event) {
    // A text editor on the page may use the shortcut for its links.
    if (!isShortcut(event) || event.defaultPrevented) return;
    event.preventDefault();
    if (event.repeat) return;
    if (this.#palette.element.open) this.#palette.close();
    else this.open();
  }
}

if (!customElements.get("usher-bar")) {
  customElements.define("usher-bar", UsherBar);
  const endpoint = document.querySelector("script[data-usher-endpoint]")?.dataset.usherEndpoint;
  if (endpoint && !document.querySelector("usher-bar")) document.body.append(h("usher-bar", { endpoint, floating: true }));
}
