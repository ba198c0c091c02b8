// The chat panel: beside the page on a wide screen, and over it on a narrow one.

import { spoken } from "./answer.js";
import { postAction } from "./change-list.js";
import { Composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { button, fill, guardAgainstDoubleClicks, h, iconButton } from "./dom.js";
import { problem } from "./feedback.js";
import { historyView } from "./history.js";
import { OpenForm } from "./open-form.js";
import { bubble, turnView, waitingView, welcomeView } from "./transcript.js";

const NARROW = matchMedia("(max-width: 767px)");
// The admin does not shrink below 980 pixels, so with less room the panel lies over it.
const ROOMY = matchMedia("(min-width: 1366px)");

export class Chat {
  #bar;
  #conversation;
  #functions = [];
  #loading = null;
  /** The task that is running, if any. */
  #working = null;
  #composer;
  #log;
  #openForm;
  #noteRender;
  #body = h("div", { class: "body" });
  #status = h("div", { class: "visually-hidden", role: "status" });

  #actions = {
    answer: (clarificationId, optionId, label) => this.#say("", [{ clarificationId, optionId }], label),
    settle: (callId, option) =>
      this.#work(async () => {
        const call = await this.#conversation.settle(callId, option);
        return this.#receive(call.followUp, [call]);
      }),
    undo: (callId) => this.#work(async () => this.#receive(await this.#conversation.undo(callId))),
    carryOn: (page) => (page.form && postAction(page, this.#bar.api)) || this.#go(page.url),
    open: (url) => this.#go(url),
  };

  constructor(bar, signal) {
    const { strings } = bar;
    this.#bar = bar;
    this.#conversation = new Conversation(bar.api);
    this.#log = h("section", { class: "log", "aria-label": strings.conversation, tabindex: 0 });
    this.#noteRender = guardAgainstDoubleClicks(this.#log, ".call button");
    this.#openForm = new OpenForm(bar, signal);
    this.#composer = new Composer(bar, (text) => this.send(text));
    const onkeydown = (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      this.close();
    };
    this.element = h(
      "dialog",
      { class: "chat", "aria-label": strings.assistant, onkeydown, oncancel: () => this.close() },
      h(
        "div",
        { class: "top" },
        h("h2", {}, strings.assistant),
        iconButton("clock", strings.conversations, () => this.#toggleHistory()),
        iconButton("add", strings.newConversation, () => this.#switchTo(null)),
        iconButton("close", strings.close, () => this.close()),
      ),
      this.#body,
      this.#composer.element,
      this.#status,
    );
    ROOMY.addEventListener("change", () => this.#layOut(), { signal });
    signal.addEventListener("abort", () => this.#hide());
  }

  get hasMessages() {
    return this.#conversation.turns.length > 0 || this.#body.querySelector(".history") !== null;
  }

  /** Takes up where the page before left off. */
  restore(stored) {
    this.#conversation = new Conversation(this.#bar.api, stored.conversationId);
    this.#composer.restore(stored);
    if (stored.isChatOpen && !NARROW.matches) this.open({ focus: Boolean(stored.isChatFocused) });
  }

  /** Takes her messages off the screen. They come back when she has signed in again. */
  conceal(error) {
    this.#status.textContent = ""; // It holds the latest reply, for a screen reader.
    this.#conversation = new Conversation(this.#bar.api, this.#conversation.id);
    this.#render(false, problem(error, this.#bar));
  }

  async open({ focus = true } = {}) {
    if (NARROW.matches && !this.element.open) this.element.showModal();
    else this.element.open = true; // Unlike show(), this leaves the focus where the page put it.
    this.#layOut();
    if (focus) this.#composer.focus();
    this.#bar.store.update({ isChatOpen: true, isChatFocused: false });
    this.#loading ??= this.#load();
    if (!(await this.#loading)) this.#loading = null;
  }

  close() {
    this.#hide();
    this.#bar.store.update({ isChatOpen: false });
    this.#bar.chatButton.focus();
  }

  async send(text) {
    while (this.#working) await this.#working;
    await this.#say(text);
  }

  /** In a conversation of its own, where the request is read as the bar read it, and answers no earlier question. */
  async begin({ text, answers }) {
    while (this.#working) await this.#working;
    this.#use(null);
    await this.#say(text, answers);
  }

  #hide() {
    this.element.close();
    this.#layOut();
  }

  #layOut() {
    const width = this.element.open && ROOMY.matches ? `${this.element.offsetWidth}px` : "";
    document.documentElement.style.marginInlineEnd = width;
    document.documentElement.style.setProperty("--usher-panel", width); // For a theme's fixed header and footer.
    this.#bar.toggleAttribute("chatting", this.element.open);
    this.#bar.chatButton.setAttribute("aria-expanded", String(this.element.open));
  }

  #load() {
    return this.#work(async () => {
      await this.#conversation.load();
      if (!this.#conversation.turns.length) this.#functions = await this.#bar.api.run("functions");
    });
  }

  #say(text, answers = [], shown = text) {
    const task = async () => {
      const turn = await this.#conversation.send(text, answers).catch((error) => {
        if (text) this.#composer.keep(text);
        throw error;
      });
      this.#composer.release(text);
      await this.#bar.store.update({ conversationId: turn.conversationId });
      return this.#receive(turn);
    };
    return this.#work(task, bubble("hers", this.#bar.strings.you, shown));
  }

  /** Acts on a new turn. If a call ran, gives what to show about the page, which may now be out of date. */
  async #receive(turn, settled = []) {
    const { strings } = this.#bar;
    const calls = [...settled, ...(turn?.calls ?? [])];
    this.#status.textContent = turn?.reply ?? strings.statuses[settled[0].status];
    const unhandled = calls.filter(({ status }) => status === "DONE").filter((call) => this.#bar.emit("done", { call }));
    if (turn?.result) this.#status.textContent = spoken(turn.result);
    const nextPage = unhandled.find(({ change }) => change?.nextPage)?.change.nextPage;
    if (turn?.url && !turn.result) await this.#go(turn.url, turn.resolution);
    else if (nextPage) await this.#actions.carryOn(nextPage);
    else if (unhandled.length) return this.#openForm.refresh();
  }

  async #go(url, resolution) {
    if (NARROW.matches) this.close();
    else await this.#bar.store.update({ isChatFocused: true });
    await this.#bar.navigator.go(url, resolution);
  }

  /** Runs one task at a time, showing the wait and any failure. Says whether it succeeded. */
  async #work(task, pending = null) {
    if (this.#working) return false;
    this.#working = this.#attempt(task, pending).finally(() => (this.#working = null));
    return this.#working;
  }

  async #attempt(task, pending) {
    const { strings } = this.#bar;
    // The button that she pressed is about to be replaced.
    if (this.#log.matches(":focus-within")) (NARROW.matches ? this.#log : this.#composer).focus();
    this.#status.textContent = strings.waiting;
    this.#render(true, pending, waitingView(strings));
    try {
      this.#render(false, await task());
      return true;
    } catch (error) {
      // A question or call that was settled elsewhere only needs to be read again.
      const isOutdated = ["INVALID_ANSWER", "INVALID_OPTION", "NOT_FOUND"].includes(error.code);
      const retry = () => (isOutdated ? this.#load() : this.#work(task, pending));
      if (error.endsSession) this.conceal(error);
      else this.#render(false, problem(error, this.#bar, retry));
      return false;
    } finally {
      if (this.#status.textContent === strings.waiting) this.#status.textContent = "";
    }
  }

  #render(isBusy, ...after) {
    const { strings } = this.#bar;
    const { turns, cursor } = this.#conversation;
    const pick = (text) => {
      this.#composer.write(`${text} `);
      this.#composer.focus();
    };
    fill(
      this.#log,
      cursor && button(strings.earlier, () => this.#showEarlier(), { class: "link earlier" }),
      turns.map((turn) => turnView(turn, turn === turns.at(-1), strings, this.#actions)),
      !turns.length && !after.some(Boolean) && welcomeView(this.#functions, strings, pick),
      !isBusy && this.#composer.unsentView((text) => this.send(text)),
      after,
    );
    this.#composer.isBusy = isBusy;
    this.#noteRender();
    for (const control of this.element.querySelectorAll(".top button:not(:last-child)")) control.disabled = isBusy;
    for (const control of this.#log.querySelectorAll("button")) control.disabled = isBusy;
    if (!this.#log.isConnected) fill(this.#body, this.#log);
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  async #showEarlier() {
    const fromEnd = this.#log.scrollHeight - this.#log.scrollTop;
    if (await this.#work(() => this.#conversation.load(this.#conversation.cursor))) {
      this.#log.scrollTop = this.#log.scrollHeight - fromEnd;
    }
  }

  #toggleHistory() {
    if (!this.#log.isConnected) return this.#render(false);
    const onDelete = (id) => id === this.#conversation.id && this.#use(null);
    fill(this.#body, historyView(this.#bar, { onPick: (id) => this.#switchTo(id), onDelete }));
  }

  #use(conversationId) {
    this.#conversation = new Conversation(this.#bar.api, conversationId);
    this.#bar.store.update({ conversationId });
  }

  #switchTo(conversationId) {
    this.#use(conversationId);
    this.#composer.focus();
    this.#load();
  }
}
