// The command bar's dialog: previews while she types, questions, and Enter.

import { fill, h, icon, iconButton } from "./dom.js";
import { problem } from "./feedback.js";
import { Listbox } from "./listbox.js";
import { destination, resolutionView, suggestionsView } from "./results.js";

const DEBOUNCE = 120;

export class Palette {
  #bar;
  #input;
  #list;
  #above = h("div", { class: "sentence", hidden: true });
  #message = h("div", { id: "message" });
  #status = h("div", { class: "visually-hidden", role: "status" });
  #timer;
  /** Counts her actions. A reply to an earlier one is ignored. */
  #epoch = 0;
  #isSending = false;
  /** The list still shows an earlier input, and she has not moved into it. */
  #isStale = false;
  #suggestions = null;
  /** The request and resolution on show, and the one whose question the input now answers. */
  #shown = null;
  #asking = null;

  #actions = {
    send: (request) => this.#send(request),
    say: (text) => {
      this.#restart(text);
      this.#send(this.#request());
    },
    open: (url, resolution, text) => this.#go(url, resolution, text),
    ask: (text) => {
      this.element.close();
      this.#bar.ask(text);
    },
  };

  constructor(bar) {
    const { strings } = bar;
    this.#bar = bar;
    this.#input = h("input", {
      role: "combobox",
      "aria-label": strings.bar,
      "aria-autocomplete": "list",
      "aria-describedby": "message",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      oninput: () => this.#typed(),
      onkeydown: (event) => this.#pressed(event),
    });
    this.#list = new Listbox(this.#input, strings.results, () => (this.#isStale = false));
    const key = (keys, action) => h("span", {}, keys.map((name) => h("kbd", {}, name)), action);
    this.element = h(
      "dialog",
      {
        class: "palette",
        "aria-label": strings.bar,
        onmousedown: (event) => event.target === this.element && this.element.close(),
        onclose: () => this.element.open || this.#supersede(),
      },
      this.#above,
      h("div", { class: "field" }, icon("search"), this.#input, iconButton("close", strings.close, () => this.close())),
      this.#message,
      this.#list.element,
      h(
        "div",
        { class: "keys" },
        key(["↑", "↓"], strings.move),
        key(["Enter"], strings.choose),
        key(["Shift", "Enter"], strings.ask),
        key(["Esc"], strings.close),
      ),
      this.#status,
    );
  }

  open(text = "") {
    if (!this.element.open) this.element.showModal();
    this.#restart(text);
    this.#render({ groups: [] });
    this.#input.focus();
    this.#typed(0);
  }

  close() {
    this.#supersede();
    this.element.close();
  }

  #restart(text) {
    this.#setAsking(null);
    this.#input.value = text;
  }

  #request() {
    const typed = this.#input.value.trim();
    if (!this.#asking) return { text: typed, answers: [] };
    const { request, resolution } = this.#asking;
    return { ...request, answers: [...request.answers, { clarificationId: resolution.clarification.id, text: typed }] };
  }

  #typed(delay = DEBOUNCE) {
    this.#supersede();
    this.#isStale = true;
    if (this.#input.value.trim()) this.#timer = setTimeout(() => this.#preview(this.#request()), delay);
    else if (this.#asking) this.#show(this.#asking);
    else this.#suggest();
  }

  #pressed(event) {
    if (event.isComposing) return;
    const typed = this.#input.value.trim();
    const goesBack = event.key === "Escape" || (event.key === "Backspace" && !this.#input.value && !event.repeat);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") this.#list.move(event.key === "ArrowDown" ? 1 : -1);
    else if (goesBack && this.#asking) this.open(this.#asking.request.text);
    else if (event.key !== "Enter") return;
    else if (event.shiftKey) this.#actions.ask(this.#request().text);
    else if (event.repeat || this.#isSending) return;
    else if (this.#list.active && !this.#isStale) this.#list.active.run();
    else if (typed) this.#send(this.#request());
    event.preventDefault();
  }

  async #suggest() {
    const show = () => this.#render(suggestionsView(this.#suggestions, this.#bar.strings, this.#actions));
    const before = JSON.stringify(this.#suggestions);
    if (this.#suggestions) show();
    else this.#render({ groups: [] });
    const fetched = await this.#fetch("suggestions", {}, () => this.#typed(0));
    // An unchanged list is left alone, as she may be moving through it.
    if (!fetched || JSON.stringify(fetched) === before) return;
    this.#suggestions = fetched;
    show();
  }

  async #preview(request) {
    const resolution = await this.#fetch("resolveIntent", { ...request, preview: true }, () => this.#typed(0));
    if (resolution) this.#show({ request, resolution, isPreview: true });
  }

  async #send(request) {
    const seen = this.#shown?.resolution.unresolved ?? [];
    const hasSeenAnswer = !this.#isStale && this.#shown?.resolution.result?.isComputed;
    // If her rows have changed, her answers no longer fit, and the sentence is asked afresh.
    const retry = (error) => this.#send(error.code === "INVALID_ANSWER" ? { ...request, answers: [] } : request);
    const resolution = await this.#fetch("resolveIntent", { ...request, preview: false }, retry);
    if (!resolution) return;
    if (resolution.isCommand) return this.#actions.ask(request.text);
    const result = { request, resolution, isPreview: false };
    if (resolution.clarification) this.#setAsking(result);
    this.#show(result);
    if (resolution.status !== "RESOLVED") return;
    if (resolution.result) return hasSeenAnswer && this.#go(destination(resolution), resolution, request.text);
    // She must learn what was left out. If the page cannot tell her, the bar does, and waits for another Enter.
    const isNews = resolution.unresolved.some(({ text }) => !seen.some((item) => item.text === text));
    if (!isNews || this.#bar.navigator.showsNoteAt(resolution.url)) this.#go(resolution.url, resolution, request.text);
  }

  async #go(url, resolution, text) {
    try {
      await this.#bar.navigator.go(url, resolution, text);
      this.close();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The reply, or nothing if it failed or she has moved on. */
  async #fetch(operation, variables, retry) {
    const epoch = this.#supersede();
    this.#isSending = variables.preview === false;
    this.element.classList.add("busy");
    try {
      const reply = await this.#bar.api.run(operation, variables);
      if (epoch === this.#epoch) return reply;
    } catch (error) {
      if (epoch === this.#epoch) this.#fail(error, retry);
    } finally {
      if (epoch === this.#epoch) this.#supersede();
    }
  }

  #supersede() {
    clearTimeout(this.#timer);
    this.#isSending = false;
    this.element.classList.remove("busy");
    return ++this.#epoch;
  }

  #setAsking(result) {
    const { strings } = this.#bar;
    this.#asking = result;
    this.#above.hidden = !result;
    this.#input.placeholder = result ? strings.answerPlaceholder : strings.placeholder;
    if (!result) return;
    const { text } = result.request;
    this.#input.value = "";
    fill(this.#above, iconButton("back", strings.back, () => this.open(text)), h("span", {}, text));
  }

  #show(result) {
    const view = resolutionView(result, this.#bar.strings, this.#actions);
    this.#render(view);
    this.#shown = result;
    const summary = view.spoken ?? (view.message ?? this.#list.active.element.querySelector(".summary")).textContent;
    this.#status.textContent = summary + (view.count ? this.#bar.strings.choices(view.count) : "");
  }

  #fail(error, retry) {
    const again = () => {
      this.#input.focus();
      retry(error);
    };
    this.#suggestions = null;
    this.#render({ message: problem(error, this.#bar, retry && again), groups: [] });
  }

  #render({ message, groups, hasDefault }) {
    this.#isStale = false;
    this.#shown = null;
    this.#status.textContent = "";
    fill(this.#message, message);
    this.#list.show(groups, hasDefault);
  }
}
