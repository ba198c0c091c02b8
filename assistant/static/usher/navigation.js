// Takes her to a page, by the browser or by the page's own router, and carries the note there.

import { UsherError } from "./api.js";
import { h } from "./dom.js";
import { hideNote, showNote } from "./note.js";

const NOTE_LIFETIME = 60_000;

/** The address in full, or null unless it is relative or http(s). */
export function webAddress(url) {
  const parsed = url && URL.canParse(url, location.href) && new URL(url, location.href);
  return parsed && ["http:", "https:"].includes(parsed.protocol) ? parsed : null;
}

/** An anchor, if `url` is a web address. A plain click goes to `open`, where that is given. */
export function link(url, content, open, attributes = {}) {
  const onclick = (event) => {
    if (!open || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(url);
  };
  const address = webAddress(url);
  return address && h("a", { href: address, onclick, ...attributes }, content);
}

export class Navigator {
  #bar;
  #notedAt = null;

  constructor(bar, signal) {
    this.#bar = bar;
    // A page with a router outlives its notes.
    const dropStaleNote = () => location.href !== this.#notedAt && hideNote();
    window.addEventListener("popstate", dropStaleNote, { signal });
    window.navigation?.addEventListener("navigatesuccess", dropStaleNote, { signal });
  }

  /** Whether that page has the bar too, and so can say what was not applied. */
  showsNoteAt(url) {
    return webAddress(url)?.href.startsWith(new URL(this.#bar.getAttribute("covers") ?? "/", location.href).href);
  }

  /** `resolution` is what was understood of the sentence `text`, if that is how she came by the address. */
  async go(url, resolution = null, text = "") {
    const target = webAddress(url);
    if (!target) throw new UsherError("UNSAFE_LINK");
    const { intent, parameters, unresolved, downloadUrl, result } = resolution ?? {};
    // An answer's download is not of the list that she is going to.
    const note = resolution && { text, intent, parameters, unresolved, download: !result && webAddress(downloadUrl)?.href };
    const isRouted = !this.#bar.emit("navigate", { url, resolution });
    const isThisPage = target.hash && target.href.split("#")[0] === location.href.split("#")[0];
    if (isRouted || isThisPage) {
      this.#notedAt = target.href;
      if (note) showNote(this.#bar, note);
      else hideNote();
    } else if (note && target.origin === location.origin) {
      await this.#bar.store.update({ note: { ...note, path: target.pathname, expires: Date.now() + NOTE_LIFETIME } });
    }
    if (!isRouted) location.assign(target);
  }

  /** Shows the note that the page before left, once. */
  arrive(note) {
    this.#bar.store.update({ note: undefined });
    if (note.path !== location.pathname || note.expires < Date.now()) return;
    this.#notedAt = location.href;
    showNote(this.#bar, note);
  }
}
