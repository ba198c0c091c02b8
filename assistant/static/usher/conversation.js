// One conversation's turns as the server has them. The tab keeps only its id.

export class Conversation {
  #api;
  /** The message whose reply was lost, with its idempotency key. */
  #unanswered = null;
  turns = [];
  /** Leads to earlier turns, if there are any. */
  cursor = null;

  constructor(api, id = null) {
    this.#api = api;
    this.id = id;
  }

  async load(cursor = null) {
    if (!this.id) return;
    try {
      const { items, nextCursor } = await this.#api.run("turns", { conversationId: this.id, cursor });
      this.turns = cursor ? [...items, ...this.turns] : items;
      this.cursor = nextCursor;
    } catch (error) {
      this.#startOverIfGone(error);
    }
  }

  /** Gives the new turn. A message that she sends again after a failure is taken only once. */
  async send(text, answers = []) {
    const message = { text, answers, conversationId: this.id };
    const identity = JSON.stringify(message);
    if (this.#unanswered?.identity !== identity) {
      this.#unanswered = { identity, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    }
    let turn;
    try {
      turn = await this.#api.run("sendMessage", { ...message, key: this.#unanswered.key });
    } catch (error) {
      this.#startOverIfGone(error);
      return this.send(text, answers);
    }
    this.#unanswered = null;
    return this.#append(turn);
  }

  /** Takes an edit back. Gives the turn that says what came of it. */
  async undo(callId) {
    const turn = await this.#api.run("undoChange", { callId });
    this.#calls().find(({ id }) => id === callId).change.canUndo = turn.calls[0].status !== "DONE";
    return this.#append(turn);
  }

  async #append(turn) {
    if (this.turns.some(({ number }) => number === turn.number)) return turn;
    await this.#refreshWaiting();
    this.id = turn.conversationId;
    this.turns.push(turn);
    return turn;
  }

  /** Presses a parked call's button, or with no `option` dismisses it. Gives the call as it now stands. */
  async settle(callId, option) {
    const settled = await this.#api.run(option ? "confirmFunction" : "dismissFunction", { callId, option });
    Object.assign(this.#calls().find(({ id }) => id === callId), settled);
    const { followUp } = settled;
    if (followUp && !this.turns.some(({ number }) => number === followUp.number)) this.turns.push(followUp);
    return settled;
  }

  /** A new message cancels the calls that were waiting, unless it only agrees to them. */
  async #refreshWaiting() {
    const waiting = this.#calls().filter(({ status }) => status === "AWAITING_CONFIRMATION");
    if (!waiting.length) return;
    const page = await this.#api.run("turns", { conversationId: this.id, cursor: null }).catch(() => null);
    const stored = page?.items.flatMap(({ calls }) => calls) ?? [];
    for (const call of waiting) {
      Object.assign(call, stored.find(({ id }) => id === call.id) ?? { status: "CANCELLED", confirmOptions: [] });
    }
  }

  #calls() {
    return this.turns.flatMap(({ calls }) => calls);
  }

  /** It may have been pruned, or deleted in another tab. */
  #startOverIfGone(error) {
    if (error.code !== "NOT_FOUND" || !this.id) throw error;
    Object.assign(this, { id: null, turns: [], cursor: null });
  }
}
