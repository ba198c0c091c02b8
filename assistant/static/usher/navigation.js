// Takes her to a page, by the browser or by the page's own router, and carries the note there.

import { here, UsherError } from "./api.js";
import { h } from "./dom.js";
import { hideNote, showNote } from "./note.js";
import { watchForEdits } from "./unsaved.js";

const NOTE_LIFETIME = 60_000;
const MOST_NOTES = 10;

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
  #hasEdits;
  #notedAt = null;
  /** Those of her latest pages, by address, for a reload or Back. */
  #notes = [];

  constructor(bar, signal) {
    this.#bar = bar;
    this.#hasEdits = watchForEdits(signal);
    // A page with a router outlives its notes.
    const onMove = () => location.href !== this.#notedAt && hideNote();
    window.addEventListener("popstate", () => this.#recall(), { signal });
    window.navigation?.addEventListener("navigatesuccess", onMove, { signal });
  }

  /** Whether that page has the bar too, and so can say what was not applied. */
  showsNoteAt(url) {
    return webAddress(url)?.href.startsWith(new URL(this.#bar.getAttribute("covers") ?? "/", location.href).href);
  }

  /** `resolution` is what was understood of `request`, if that is how she came by the address. False if she stays. */
  async go(url, resolution = null, request = null) {
    const target = webAddress(url);
    if (!target) throw new UsherError("UNSAFE_LINK");
    const { intent, parameters, unresolved, downloadUrl, result } = resolution ?? {};
    // An answer's download is not of the list that she is going to.
    const download = !result && webAddress(downloadUrl)?.href;
    const made = request && { ...request, url: request.url ?? here() };
    const title = url === result?.pageUrl ? result.summary : intent?.title;
    const note = resolution && { request: made, title, parameters, unresolved, download };
    const isRouted = !this.#bar.emit("navigate", { url, resolution });
    const isThisPage = target.hash && target.href.split("#")[0] === location.href.split("#")[0];
    if (isRouted || isThisPage) {
      this.#keep(target.href, note);
    } else {
      if (this.#hasEdits() && !confirm(this.#bar.strings.leaveEdits)) return false;
      const isNoted = note && target.origin === location.origin;
      const waiting = isNoted ? { ...note, path: target.pathname, expires: Date.now() + NOTE_LIFETIME } : undefined;
      await this.#bar.store.update({ note: waiting });
    }
    if (!isRouted) location.assign(target);
    return true;
  }

  /** Shows the note that the page before left, or the one that this page had when she last saw it. */
  arrive({ note, notes = [] }) {
    const isReturn = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
    this.#notes = notes;
    if (note) this.#bar.store.update({ note: undefined });
    if (note?.path === location.pathname && note.expires > Date.now()) this.#keep(location.href, note);
    else if (isReturn) this.#recall();
    else if (this.#noteAt(location.href)) this.#keep(location.href, null); // She came by another way this time.
  }

  #keep(address, note) {
    const others = this.#notes.filter((other) => other.address !== address);
    this.#notes = (note ? [...others, { ...note, address }] : others).slice(-MOST_NOTES);
    this.#bar.store.update({ notes: this.#notes });
    this.#recall(address);
  }

  #noteAt(address) {
    return this.#notes.find((note) => note.address === address);
  }

  #recall(address = location.href) {
    const note = this.#noteAt(address);
    this.#notedAt = address;
    if (note) showNote(this.#bar, note, () => this.#keep(address, null));
    else hideNote();
  }
}
