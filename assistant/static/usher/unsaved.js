// Whether leaving the page would lose something that she has entered in its forms.

/** What the admin and its themes show on a form that was sent and refused. */
export const ERRORS = ".errornote, .errorlist, .alert-danger";

// Ticking a list's rows and choosing an action edit nothing.
const NO_EDIT = ["_selected_action", "action", "select_across"];

export function controlsOf(form) {
  return [...form.querySelectorAll("input[name], select[name], textarea[name]")];
}

function stateOf(form) {
  const state = (control) => {
    if (control.options) return [...control.options].map(({ value, selected }) => [value, selected]);
    return ["checkbox", "radio"].includes(control.type) ? control.checked : control.value;
  };
  // A rich editor may fill its control only when the form is sent.
  const editors = [...form.querySelectorAll("[contenteditable]")].map(({ textContent }) => textContent);
  return JSON.stringify([controlsOf(form).filter(({ name }) => !NO_EDIT.includes(name)).map(state), editors]);
}

/** Gives the function that tells. A form is compared with how she found it, after the page's scripts had set it up. */
export function watchForEdits(signal) {
  const found = new Map();
  const remember = ({ target }) => {
    const form = target?.closest?.("form[method=post]");
    if (form && !found.has(form)) found.set(form, stateOf(form));
  };
  for (const type of ["focusin", "pointerdown", "keydown"]) document.addEventListener(type, remember, { signal, capture: true });
  const isChanged = ([form, state]) => form.isConnected && stateOf(form) !== state;
  // She may have typed before this script ran, or into a form that was then refused.
  const isTyped = (control) => control.matches("textarea, [type=text]") && control.value !== control.defaultValue;
  const isUnsaved = (form) => document.querySelector(ERRORS) || controlsOf(form).some(isTyped);
  return () => [...found].some(isChanged) || [...document.querySelectorAll("form[method=post][id$=_form]")].some(isUnsaved);
}
