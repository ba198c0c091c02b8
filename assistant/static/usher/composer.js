// The chat's input. What she has typed and not sent outlives failures and page loads.

import { button, h, icon } from "./dom.js";
import { bubble } from "./transcript.js";

export class Composer {
  #bar;
  #input;
  #button;
  /** Messages that failed while the input held a later one. */
  #unsent = [];

  /** `send` is given the text, unless the chat is busy. */
  constructor(bar, send) {
    const { strings } = bar;
    this.#bar = bar;
    this.#input = h("input", {
      "aria-label": strings.message,
      placeholder: strings.message,
      autocomplete: "off",
      oninput: () => this.#save(),
    });
    this.#button = h("button", { class: "button primary", "aria-label": strings.send }, icon("send"));
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (!text || this.#button.ariaDisabled === "true") return;
      this.write("");
      send(text);
    };
    this.element = h("form", { onsubmit }, this.#input, this.#button);
  }

  set isBusy(isBusy) {
    this.#button.ariaDisabled = String(isBusy);
  }

  restore({ draft = "", unsent = [] }) {
    this.#input.value = draft;
    this.#unsent = unsent;
  }

  focus() {
    this.#input.focus();
  }

  write(text) {
    this.#input.value = text;
    this.#save();
  }

  /** Takes back a message that failed, without writing over the next one. */
  keep(text) {
    if (!this.#input.value.trim()) this.#input.value = text;
    else if (this.#input.value !== text && !this.#unsent.includes(text)) this.#unsent.push(text);
    this.#save();
  }

  /** Lets go of a message that is being sent again. */
  release(text) {
    this.#unsent = this.#unsent.filter((other) => other !== text);
    this.write(this.#input.value === text ? "" : this.#input.value);
  }

  unsentView(send) {
    const { strings } = this.#bar;
    const view = (text) => {
      const element = h("div", { class: "turn unsent" }, bubble("hers", strings.you, text));
      const discard = () => {
        this.release(text);
        element.remove();
        this.focus();
      };
      const controls = [
        button(strings.sendAgain, () => send(text), { class: "link" }),
        button(strings.dismiss, discard, { class: "link" }),
      ];
      element.append(h("div", { class: "buttons quiet" }, strings.notSent, controls));
      return element;
    };
    return this.#unsent.map(view);
  }

  #save() {
    this.#bar.store.update({ draft: this.#input.value, unsent: this.#unsent });
  }
}
