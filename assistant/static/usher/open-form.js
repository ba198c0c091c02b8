// A record's form that is open while a call changes the record. Saving it would put the old values back.

import { button, h, icon } from "./dom.js";
import { controlsOf, ERRORS } from "./unsaved.js";

const FORM = ":is(.change-form, .grp-change-form) form[method=post][id$=_form]";
const VOLATILE = /^(csrfmiddlewaretoken$|initial-)|__prefix__/;

/** What each control held when its page was served. */
function served(form) {
  const value = (control) => {
    if (control.options) return [...control.options].filter((one) => one.defaultSelected).map((one) => one.value);
    return ["checkbox", "radio"].includes(control.type) ? control.defaultChecked : control.defaultValue;
  };
  return controlsOf(form).filter(({ name }) => !VOLATILE.test(name)).map((one) => JSON.stringify([one.name, value(one)]));
}

function isEdited(control) {
  if (control.options) return [...control.options].some((one) => one.defaultSelected && !one.selected);
  if (["checkbox", "radio"].includes(control.type)) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

export class OpenForm {
  #bar;
  #form = document.querySelector(FORM);
  #isTouched = false;
  #warning = h("p", { class: "errornote usher-outdated" });

  constructor(bar, signal) {
    this.#bar = bar;
    // A rich widget may keep its state outside the controls, so any use of the form counts.
    for (const type of ["input", "keydown", "pointerdown"]) {
      this.#form?.addEventListener(type, () => (this.#isTouched = true), { signal, capture: true });
    }
  }

  /** After a call: reloads an outdated form that is untouched. Otherwise gives what the chat is to show. */
  async refresh() {
    const { strings, store } = this.#bar;
    const reload = button(strings.reload, () => location.reload(), { class: "link" });
    if (!(await this.#isOutdated())) return reload;
    if (this.#holdsHerWork) {
      this.#warn(strings.formOutdated);
      return [h("p", { class: "left-out", role: "alert" }, icon("warning"), strings.formOutdated), reload];
    }
    await store.update({ isChatFocused: true });
    location.reload();
  }

  /** Whether a reload could lose something of hers. After a failed save, all that the form shows is hers. */
  get #holdsHerWork() {
    return this.#isTouched || Boolean(document.querySelector(ERRORS)) || controlsOf(this.#form).some(isEdited);
  }

  /** Beside its Save buttons, since the chat may be closed by the time that she gets there. */
  #warn(text) {
    const row = this.#form.querySelector(".submit-row, #submit-row, #jazzy-actions, .grp-submit-row") ?? this.#form.lastElementChild;
    this.#warning.textContent = text;
    row.before(this.#warning);
  }

  /** Whether the server would now fill the form in differently. If it cannot be asked, it might. */
  async #isOutdated() {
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
