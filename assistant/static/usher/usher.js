// <usher-bar>: two buttons, the command bar and the chat panel. docs/command-bar.md describes its public surface.

import { Api, UsherError } from "./api.js";
import { Chat } from "./chat.js";
import { fill, h, styledShadow } from "./dom.js";
import { launcher } from "./launcher.js";
import { Navigator } from "./navigation.js";
import { hideNote } from "./note.js";
import { Palette } from "./palette.js";
import "./shortcut.js";
import { Store } from "./store.js";
import { stringsFor } from "./strings.js";

class UsherBar extends HTMLElement {
  #token = null;
  #view;
  #palette;
  #chat;
  #lifetime;
  #restored;
  /** Until it is, shortcut.js holds her keys in `early`. */
  isReady = false;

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
  open(text = "") {
    return this.edit({ text });
  }

  /** The same for an earlier request, with its answers and the page that it was made on. */
  async edit(request) {
    if (!this.isReady) await this.#view.ready;
    // A modal dialog inside a hidden element would freeze the page with nothing to see.
    if (this.checkVisibility()) this.#palette.open(request);
  }

  toggle() {
    if (this.#palette.element.open) this.#palette.close();
    else this.open();
  }

  /** Opens the chat panel, and sends `text` if there is any. */
  async ask(text = "") {
    if ((await this.#openChat()) && text) await this.#chat.send(text);
  }

  /** Has the chat carry out what the bar has shown. */
  async carryOut(request) {
    if (await this.#openChat()) await this.#chat.begin(request);
  }

  async #openChat() {
    await this.#restored;
    if (!this.checkVisibility()) return false;
    await this.#chat.open();
    return true;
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
    const buttons = launcher(this, () => (this.#chat.element.open ? this.#chat.close() : this.ask()));
    this.chatButton = buttons.chatButton;
    fill(this.#view.content, buttons.element, this.#palette.element, this.#chat.element);
    hideNote();
    window.addEventListener("focus", () => this.#checkUser(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkUser(), { signal });
    this.#restored = this.#restore(signal);
  }

  async #restore(signal) {
    await this.#view.ready;
    const stored = await this.store.read();
    if (signal.aborted) return;
    this.navigator.arrive(stored);
    this.#chat.restore(stored);
    this.isReady = true;
    const { input, sentWith } = this.early ?? {};
    if (input?.isConnected) {
      input.remove();
      this.open(input.value);
      if (sentWith && this.#palette.element.open) this.#palette.enter(sentWith);
    } else if (stored.typed?.path === location.pathname && !this.#palette.element.open) {
      this.open(stored.typed.text);
    }
  }

  /** She may have signed out in another tab, and someone else may be looking at this one. */
  async #checkUser() {
    if (!this.#chat.hasMessages) return;
    try {
      if (!(await this.store.isOwnedBy(await this.api.run("storageKey")))) throw new UsherError("CSRF_FAILED");
    } catch (error) {
      if (error.endsSession) this.#chat.conceal(error);
    }
  }
}

if (!customElements.get("usher-bar")) {
  customElements.define("usher-bar", UsherBar);
  const endpoint = document.querySelector("script[data-usher-endpoint]")?.dataset.usherEndpoint;
  if (endpoint && !document.querySelector("usher-bar")) document.body.append(h("usher-bar", { endpoint, floating: true }));
}
