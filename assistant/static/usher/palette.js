// The command bar's dialog: previews while she types, questions, and Enter.

import { withAnswer } from "./corrections.js";
import { fill, h, icon, iconButton } from "./dom.js";
import { chipText, problem } from "./feedback.js";
import { Listbox } from "./listbox.js";
import { destination, offersView, suggestionsView } from "./results.js";

const DEBOUNCE = 120;

export class Palette {
  #bar;
  #input;
  #list;
  #above = h("div", { class: "sentence", hidden: true });
  #chips = h("div", { id: "chips" });
  #message = h("div", { id: "message" });
  #status = h("div", { class: "visually-hidden", role: "status" });
  #timer;
  /** Counts her actions. A reply to an earlier one is ignored. */
  #epoch = 0;
  #isSending = false;
  /** The list still shows an earlier input, and she has not moved into it. */
  #isStale = false;
  #suggestions = null;
  /** The request and offers on show, and those whose question or chip the input now answers. */
  #shown = null;
  #asking = null;
  /** Her answers and corrections, which hold until she changes the sentence. */
  #answers = [];
  /** The page that a request was made on, while she edits it on the page that it led to. */
  #url;

  #actions = {
    send: (request) => this.#send(request),
    say: (text) => {
      this.#restart({ text });
      this.#send(this.#request());
    },
    revise: (request) => {
      this.#restart(request);
      this.#update(0);
    },
    change: (shown) => {
      this.#setAsking(shown);
      this.#update();
    },
    open: (url, resolution, request) => this.#go(url, resolution, request),
    ask: (text) => {
      this.close();
      this.#bar.ask(text);
    },
    carryOut: (request) => {
      this.close();
      this.#bar.carryOut(request);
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
      onbeforeinput: () => this.#leaveOriginIfReplaced(),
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
        onmousedown: (event) => event.target === this.element && this.close(),
        onclose: () => this.element.open || this.close(),
      },
      this.#above,
      h("div", { class: "field" }, icon("search"), this.#input, iconButton("close", strings.close, () => this.close())),
      this.#chips,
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

  open(request) {
    if (!this.element.open) this.element.showModal();
    this.#render({ groups: [] });
    this.#actions.revise(request);
  }

  close() {
    this.#supersede();
    this.element.close();
    this.#bar.store.update({ typed: undefined });
  }

  enter({ shiftKey, repeat }) {
    if (shiftKey) this.#actions.ask(this.#request().text);
    else if (repeat || this.#isSending) return;
    else if (this.#list.active && !this.#isStale) this.#list.active.run();
    else if (this.#input.value.trim()) this.#send(this.#request());
  }

  #restart({ text, answers = [], url }) {
    this.#setAsking(null);
    this.#input.value = text;
    this.#input.focus();
    this.#answers = answers;
    this.#url = url;
  }

  #request() {
    const typed = this.#input.value.trim();
    if (!this.#asking) return { text: typed, answers: this.#answers, url: this.#url };
    const { request, resolution, chip } = this.#asking;
    return withAnswer(request, { clarificationId: chip?.changeId ?? resolution.clarification.id, text: typed });
  }

  /** A whole new sentence is about the page that she is on. */
  #leaveOriginIfReplaced() {
    const { selectionStart, selectionEnd, value } = this.#input;
    if (selectionEnd - selectionStart === value.length) this.#url = undefined;
  }

  #typed() {
    this.#answers = [];
    this.#update(DEBOUNCE);
  }

  #update(delay = 0) {
    this.#supersede();
    this.#isStale = true;
    const { text } = this.#request();
    this.#bar.store.update({ typed: text ? { text, path: location.pathname } : undefined });
    if (this.#input.value.trim()) this.#timer = setTimeout(() => this.#preview(this.#request()), delay);
    else if (this.#asking) this.#show(this.#asking);
    else this.#suggest();
  }

  #pressed(event) {
    if (event.isComposing) return;
    const goesBack = event.key === "Escape" || (event.key === "Backspace" && !this.#input.value && !event.repeat);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") this.#list.move(event.key === "ArrowDown" ? 1 : -1);
    else if (goesBack && this.#asking) this.open(this.#asking.request);
    else if (event.key === "Enter") this.enter(event);
    else return;
    event.preventDefault();
  }

  async #suggest() {
    const show = () => this.#render(suggestionsView(this.#suggestions, this.#bar.strings, this.#actions));
    const before = JSON.stringify(this.#suggestions);
    if (this.#suggestions) show();
    else this.#render({ groups: [] });
    const fetched = await this.#fetch("suggestions", {}, () => this.#update());
    // An unchanged list is left alone, as she may be moving through it.
    if (!fetched || JSON.stringify(fetched) === before) return;
    this.#suggestions = fetched;
    show();
  }

  async #preview(request) {
    const shown = await this.#read(request, true, (again) => this.#preview(again));
    if (shown) this.#show(shown);
  }

  async #send(request) {
    const seen = !this.#isStale && JSON.stringify(this.#shown?.request) === JSON.stringify(request) && this.#shown.resolution;
    const shown = await this.#read(request, false, (again) => this.#send(again));
    if (!shown) return;
    if (shown.isForConversation) return this.#actions.carryOut(shown.request);
    const { resolution } = shown;
    if (resolution.clarification) this.#setAsking(shown);
    this.#show(shown);
    if (resolution.status !== "RESOLVED") return;
    if (resolution.result) return seen.result?.isComputed && this.#go(destination(resolution), resolution, request);
    // She must learn what was left out. If the page cannot tell her, the bar does, and waits for another Enter.
    const isNews = resolution.unresolved.some(({ text }) => !seen.unresolved?.some((item) => item.text === text));
    if (!isNews || this.#bar.navigator.showsNoteAt(resolution.url)) this.#go(resolution.url, resolution, request);
  }

  async #read(request, isPreview, retry) {
    // If her rows have changed, her answers no longer fit, and the sentence is asked afresh.
    const again = (error) => retry(error.code === "INVALID_ANSWER" ? { ...request, answers: [] } : request);
    const offers = await this.#fetch("offers", { ...request, preview: isPreview }, again);
    // A command is about the rows before her, wherever its sentence began.
    if (offers?.isForConversation && request.url) return this.#read({ ...request, url: undefined }, isPreview, retry);
    return offers && { ...offers, request, isPreview };
  }

  async #go(url, resolution, request) {
    try {
      if (await this.#bar.navigator.go(url, resolution, request)) this.close();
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

  #setAsking(shown) {
    const { strings } = this.#bar;
    this.#asking = shown;
    this.#above.hidden = !shown;
    this.#input.placeholder = shown ? strings.answerPlaceholder : strings.placeholder;
    if (!shown) return;
    this.#input.value = "";
    this.#input.focus();
    fill(this.#above, iconButton("back", strings.back, () => this.open(shown.request)), h("span", {}, shown.request.text));
  }

  #show(shown) {
    const { strings } = this.#bar;
    const view = offersView(shown, strings, this.#actions);
    this.#render(view);
    this.#shown = shown;
    const summary = view.spoken ?? (view.message ?? this.#list.active.element.querySelector(".summary")).textContent;
    const values = view.chips && !view.spoken ? shown.chips.map(({ parameter }) => chipText(parameter, strings)) : [];
    this.#status.textContent = summary + values.join(", ") + (view.count ? strings.choices(view.count) : "");
  }

  #fail(error, retry) {
    const again = () => {
      this.#input.focus();
      retry(error);
    };
    this.#suggestions = null;
    this.#render({ message: problem(error, this.#bar, retry && again), groups: [] });
  }

  #render({ chips, message, groups, hasDefault }) {
    this.#isStale = false;
    this.#shown = null;
    this.#status.textContent = "";
    fill(this.#chips, chips);
    fill(this.#message, message);
    this.#list.show(groups, hasDefault);
  }
}
