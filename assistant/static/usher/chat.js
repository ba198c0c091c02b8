// The chat panel: beside the page on a wide screen, and over it on a narrow one.

import { spoken } from "./answer.js";
import { postAction } from "./change-list.js";
import { Conversation } from "./conversation.js";
import { button, fill, guardAgainstDoubleClicks, h, icon, iconButton } from "./dom.js";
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
  #isBusy = false;
  #input;
  #sendButton;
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
    this.#openForm = new OpenForm(signal);
    this.#input = h("input", { "aria-label": strings.message, placeholder: strings.message, autocomplete: "off" });
    this.#sendButton = h("button", { class: "button primary", "aria-label": strings.send }, icon("send"));
    const onsubmit = (event) => {
      event.preventDefault();
      this.send(this.#input.value);
    };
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
      h("form", { onsubmit }, this.#input, this.#sendButton),
      this.#status,
    );
    ROOMY.addEventListener("change", () => this.#layOut(), { signal });
    signal.addEventListener("abort", () => this.#hide());
  }

  /** Takes up where the page before left off. */
  restore({ conversationId, isChatOpen, isChatFocused }) {
    this.#conversation = new Conversation(this.#bar.api, conversationId);
    if (isChatOpen && !NARROW.matches) this.open({ focus: Boolean(isChatFocused) });
  }

  async open({ focus = true } = {}) {
    if (NARROW.matches && !this.element.open) this.element.showModal();
    else this.element.open = true; // Unlike show(), this leaves the focus where the page put it.
    this.#layOut();
    if (focus) this.#input.focus();
    this.#bar.store.update({ isChatOpen: true, isChatFocused: false });
    this.#loading ??= this.#load();
    if (!(await this.#loading)) this.#loading = null;
  }

  close() {
    this.#hide();
    this.#bar.store.update({ isChatOpen: false });
    this.#bar.chatButton.focus();
  }

  /** A message that cannot be sent stays in the input. */
  async send(text) {
    this.#input.value = text;
    if (!text.trim() || this.#isBusy) return;
    this.#input.value = "";
    if (!(await this.#say(text.trim()))) this.#input.value ||= text;
  }

  #hide() {
    this.element.close();
    this.#layOut();
  }

  #layOut() {
    const width = this.element.open && ROOMY.matches ? `${this.element.offsetWidth}px` : "";
    document.documentElement.style.marginInlineEnd = width;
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
      const turn = await this.#conversation.send(text, answers);
      if (this.#input.value === text) this.#input.value = "";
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
    else if (unhandled.length) return this.#refresh();
  }

  async #refresh() {
    const { strings } = this.#bar;
    const reload = button(strings.reload, () => location.reload(), { class: "link" });
    if (!(await this.#openForm.isOutdated())) return reload;
    if (this.#openForm.isTouched) {
      this.#openForm.warn(strings.formOutdated);
      return [h("p", { class: "left-out", role: "alert" }, icon("warning"), strings.formOutdated), reload];
    }
    await this.#bar.store.update({ isChatFocused: true });
    location.reload();
  }

  async #go(url, resolution) {
    if (NARROW.matches) this.close();
    else await this.#bar.store.update({ isChatFocused: true });
    await this.#bar.navigator.go(url, resolution);
  }

  /** Runs one task at a time, showing the wait and any failure. Says whether it succeeded. */
  async #work(task, pending = null) {
    if (this.#isBusy) return false;
    const { strings } = this.#bar;
    // The button that she pressed is about to be replaced.
    if (this.#log.matches(":focus-within")) (NARROW.matches ? this.#log : this.#input).focus();
    this.#status.textContent = strings.waiting;
    this.#render(true, pending, waitingView(strings));
    try {
      this.#render(false, await task());
      return true;
    } catch (error) {
      // A question or call that was settled elsewhere only needs to be read again.
      const isOutdated = ["INVALID_ANSWER", "INVALID_OPTION", "NOT_FOUND"].includes(error.code);
      this.#render(false, problem(error, this.#bar, () => (isOutdated ? this.#load() : this.#work(task, pending))));
      return false;
    } finally {
      if (this.#status.textContent === strings.waiting) this.#status.textContent = "";
    }
  }

  #render(isBusy, ...after) {
    const { strings } = this.#bar;
    const { turns, cursor } = this.#conversation;
    const pick = (text) => {
      this.#input.value = `${text} `;
      this.#input.focus();
    };
    fill(
      this.#log,
      cursor && button(strings.earlier, () => this.#showEarlier(), { class: "link earlier" }),
      turns.map((turn) => turnView(turn, turn === turns.at(-1), strings, this.#actions)),
      !turns.length && !after.some(Boolean) && welcomeView(this.#functions, strings, pick),
      after,
    );
    this.#isBusy = isBusy;
    this.#noteRender();
    for (const control of this.element.querySelectorAll(".top button:not(:last-child)")) control.disabled = isBusy;
    for (const control of this.#log.querySelectorAll("button")) control.disabled = isBusy;
    this.#sendButton.setAttribute("aria-disabled", String(isBusy));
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
    this.#input.focus();
    this.#load();
  }
}
