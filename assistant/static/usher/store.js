// What a tab remembers between pages. It is marked as one user's, and is erased unread when another signs in.

const NAME = "usher";

export class Store {
  #identify;
  #key;

  /** `identify` gives the storage key of whoever is signed in. It is called only when there is something to keep. */
  constructor(identify) {
    this.#identify = identify;
  }

  async read() {
    const stored = load();
    if (!stored) return {};
    const key = await this.#owner();
    if (stored.key === key) return stored;
    if (key) save(null);
    return {};
  }

  async update(changes) {
    const key = await this.#owner();
    const stored = load();
    if (key) save({ ...(stored?.key === key && stored), ...changes, key });
  }

  async isOwnedBy(key) {
    return key === (await this.#owner());
  }

  /** Null while the server cannot say. Callers share one promise, so their updates keep their order. */
  #owner() {
    this.#key ??= this.#identify().catch(() => (this.#key = null));
    return this.#key;
  }
}

// A browser may forbid storage. The bar then works within each page, and forgets between them.

function load() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME));
  } catch {
    return null;
  }
}

function save(value) {
  try {
    if (value) sessionStorage.setItem(NAME, JSON.stringify(value));
    else sessionStorage.removeItem(NAME);
  } catch {}
}
