// A record's form that is open while a call changes the record. Saving it would put the old values back.

import { h } from "./dom.js";

const FORM = "body.change-form #content-main > form[method=post]";
const VOLATILE = /^(csrfmiddlewaretoken$|initial-)|__prefix__/;

/** What each control held when its page was served. */
function served(form) {
  const value = (control) => {
    if (control.options) return [...control.options].filter((one) => one.defaultSelected).map((one) => one.value);
    return ["checkbox", "radio"].includes(control.type) ? control.defaultChecked : control.defaultValue;
  };
  const controls = [...form.querySelectorAll("input[name], select[name], textarea[name]")];
  return controls.filter(({ name }) => !VOLATILE.test(name)).map((one) => JSON.stringify([one.name, value(one)]));
}

function isEdited(control) {
  if (control.options) return [...control.options].some((one) => one.defaultSelected && !one.selected);
  if (["checkbox", "radio"].includes(control.type)) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

export class OpenForm {
  #form = document.querySelector(FORM);
  #isTouched = false;
  #warning = h("p", { class: "errornote" });

  constructor(signal) {
    // A rich widget may keep its state outside the controls, so any use of the form counts.
    for (const type of ["input", "keydown", "pointerdown"]) {
      this.#form?.addEventListener(type, () => (this.#isTouched = true), { signal, capture: true });
    }
  }

  /** Whether a reload could lose something of hers. After a failed save, all that the form shows is hers. */
  get isTouched() {
    const controls = this.#form.querySelectorAll("input[name], select[name], textarea[name]");
    return this.#isTouched || Boolean(this.#form.querySelector(".errornote")) || [...controls].some(isEdited);
  }

  /** Beside its Save buttons, since the chat may be closed by the time that she gets there. */
  warn(text) {
    const row = this.#form.querySelector(".submit-row") ?? this.#form.lastElementChild;
    this.#warning.textContent = text;
    row.before(this.#warning);
  }

  /** Whether the server would now fill the form in differently. If it cannot be asked, it might. */
  async isOutdated() {
    if (!this.#form || location.pathname.endsWith("/add/")) return false;
    try {
      const response = await fetch(location.href, { cache: "no-store" });
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(FORM);
      const shown = new Set(served(this.#form));
      return served(fresh).some((control) => !shown.has(control));
    } catch {
      return true;
    }
  }
}
