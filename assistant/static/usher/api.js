// The GraphQL operations, and the one way that they are sent.

import { tickedRows } from "./change-list.js";

const TIMEOUT = 60_000;

const ANSWER = "{ clarificationId optionId }";
const PARAMETER = "{ label operator value feedback }";
const PARAMETERS = `parameters ${PARAMETER}`;
const UNDERSTOOD = `url downloadUrl intent { title } ${PARAMETERS} unresolved { text reason }`;
const RESULT = `{
  summary isComputed display rowCount pageUrl
  columns { label kind isMeasure } rows(size: 6) { value text url } series { at label value text }
}`;
const CLARIFICATION = "clarification { id question options { id label } }";
const CHANGE = `change {
  kind rowCount url notes canUndo rows { name differences { label before after } } nextPage { url form { name value } }
}`;
const CALL = `id name title status ${PARAMETERS} confirmOptions { code caption styleIsPrimary } ${CHANGE}
  response { url linkText }`;
const TURN = `conversationId number text reply url calls { ${CALL} } ${CLARIFICATION}
  result(context: $context) ${RESULT}`;
const NEW_TURN = `${TURN} resolution { ${UNDERSTOOD} }`;
const SETTLED_CALL = `${CALL} followUp { ${NEW_TURN} }`;

const OPERATIONS = {
  offers: `query ($text: String!, $context: ContextInput, $answers: [AnswerInput!], $preview: Boolean!) {
    offers(text: $text, context: $context, answers: $answers, preview: $preview) {
      isForConversation
      ranked { kind title pick ${ANSWER} }
      chips { parameter ${PARAMETER} changeId replacements removal ${ANSWER} }
      resolution { status ${UNDERSTOOD} ${CLARIFICATION} result ${RESULT} }
    }
  }`,
  suggestions: "query ($context: ContextInput) { suggestions(context: $context) { recent examples } }",
  storageKey: "{ storageKey }",
  functions: "{ functions { title } }",
  turns: `query ($conversationId: ID!, $cursor: String, $context: ContextInput) {
    turns(conversationId: $conversationId, cursor: $cursor) { items { ${TURN} } nextCursor }
  }`,
  conversations: `query ($cursor: String) {
    conversations(cursor: $cursor) { items { id title updatedAt } nextCursor }
  }`,
  sendMessage: `mutation (
    $text: String!, $conversationId: ID, $context: ContextInput, $answers: [AnswerInput!], $key: String
  ) {
    sendMessage(
      text: $text, conversationId: $conversationId, context: $context, answers: $answers, idempotencyKey: $key
    ) { ${NEW_TURN} }
  }`,
  confirmFunction: `mutation ($callId: ID!, $option: String!, $context: ContextInput) {
    confirmFunction(callId: $callId, option: $option) { ${SETTLED_CALL} }
  }`,
  dismissFunction: `mutation ($callId: ID!, $context: ContextInput) {
    dismissFunction(callId: $callId) { ${SETTLED_CALL} }
  }`,
  undoChange: `mutation ($callId: ID!, $context: ContextInput) { undoChange(callId: $callId) { ${TURN} } }`,
  deleteConversation: "mutation ($conversationId: ID!) { deleteConversation(conversationId: $conversationId) }",
};

export function here() {
  return location.pathname + location.search + location.hash;
}

/** `code` is one of the API's, or UNREACHABLE or UNSAFE_LINK. */
export class UsherError extends Error {
  constructor(code, message = "") {
    super(message);
    this.code = code;
  }

  /** Whoever is at the page may no longer be the user that it was served to. */
  get endsSession() {
    return ["UNAUTHENTICATED", "CSRF_FAILED"].includes(this.code);
  }
}

/** A result that was refused costs nothing else of the reply: the reason takes its place. */
function keepRefusal(data, { path = [], message }) {
  const depth = path?.indexOf("result") ?? -1;
  const owner = depth > 0 && path.slice(0, depth).reduce((node, step) => node?.[step], data);
  if (owner) owner.result = { refusal: message };
  return Boolean(owner);
}

export class Api {
  #bar;

  constructor(bar) {
    this.#bar = bar;
  }

  get endpoint() {
    return this.#bar.getAttribute("endpoint") ?? "/usher/graphql/";
  }

  get csrfToken() {
    return this.#bar.getAttribute("csrf-token") ?? document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  }

  /** The value of the operation's one field. `url` is the page that a sentence is about, if not this one. */
  async run(operation, { url, ...variables } = {}) {
    const query = OPERATIONS[operation];
    if (query.includes("$context")) variables.context = this.#context(operation, url);
    const response = await fetch(this.endpoint, {
      method: "POST",
      headers: {
        Accept: "application/json",
        "Accept-Language": this.#bar.language,
        "Content-Type": "application/json",
        ...this.#credentials(),
      },
      // Half of an emoji, left by a careless cut, is not valid UTF-8.
      body: JSON.stringify({ query, variables }, (_key, value) => value?.toWellFormed?.() ?? value),
      credentials: this.#bar.token ? "omit" : "same-origin",
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    }).catch(() => {
      throw new UsherError("UNREACHABLE");
    });
    // A host's own middleware may send a stranger to its sign-in page before the endpoint sees her.
    if (response.type === "opaqueredirect" || response.status === 401) throw new UsherError("UNAUTHENTICATED");
    const { data, errors } = await response.json().catch(() => ({}));
    const failure = errors?.find((error) => !keepRefusal(data, error));
    if (failure) throw new UsherError(failure.extensions?.code, failure.message);
    if (!data) throw new UsherError("INTERNAL_ERROR");
    return data[operation];
  }

  #context(operation, url) {
    return {
      selected: operation === "sendMessage" ? tickedRows() : undefined,
      url: url ?? here(),
      language: this.#bar.language,
      timeZone: this.#bar.getAttribute("time-zone") ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    };
  }

  #credentials() {
    if (this.#bar.token) return { Authorization: `Bearer ${this.#bar.token}` };
    const token = this.csrfToken;
    return token ? { [this.#bar.getAttribute("csrf-header") ?? "X-CSRFToken"]: token } : {};
  }
}
