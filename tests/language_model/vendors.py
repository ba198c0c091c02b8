"""Stand-ins for servers with rules of their own, as those are reported. Each plays a script, or refuses the request."""

from copy import deepcopy

from tests.language_model.server import Http


def refusal(message):
    return Http(400, {"error": {"message": message}})


def replies(messages):
    return [message for message in messages if message["role"] == "assistant"]


class Vendor:
    def __init__(self, *steps):
        self.steps, self.sent, self.refusals = list(steps), [], 0

    def __call__(self, request):
        if complaint := self.complaint(request):
            self.refusals += 1
            return refusal(complaint)
        step = deepcopy(self.steps.pop(0))
        message = step.body["choices"][0]["message"]
        for at, call in enumerate(message.get("tool_calls", ())):
            call["id"] = f"id-{len(self.sent)}-{at}"
        self.sign(message, f"thought {len(self.sent)} \0")
        self.sent.append(message)
        return step

    def sign(self, message, thought):
        message |= {"refusal": None, "annotations": []}


class OpenAI(Vendor):
    def complaint(self, request):
        if "tools" in request and request.get("reasoning_effort") != "none":
            return "Function tools are not supported unless you set reasoning_effort to 'none'."
        return "'temperature' does not support 0 with this model." if "temperature" in request else None


class Gemini(Vendor):
    """Since the user's last message, the first call of each reply must have its signature."""

    def sign(self, message, thought):
        for call in message.get("tool_calls", ())[:1]:
            call["extra_content"] = {"google": {"thought_signature": thought}}

    def complaint(self, request):
        messages = request["messages"]
        start = max(at for at, message in enumerate(messages) if message["role"] == "user")
        signed = {call["id"]: call.get("extra_content") for sent in self.sent for call in sent.get("tool_calls", ())}
        unsigned = {"google": {"thought_signature": "skip_thought_signature_validator"}}
        firsts = [reply["tool_calls"][0] for reply in replies(messages[start:])]
        if any(call.get("extra_content") != signed.get(call["id"], unsigned) for call in firsts):
            return "Function call is missing a thought_signature."
        return None


class DeepSeek(Vendor):
    """With tools, every earlier reply must have reasoning."""

    def sign(self, message, thought):
        message["reasoning_content"] = thought

    def complaint(self, request):
        if "tools" in request and not all(reply.get("reasoning_content") for reply in replies(request["messages"])):
            return "The `reasoning_content` in the thinking mode must be passed back."
        return None


class Strict(DeepSeek):
    """It gives its reasoning, and does not take it back."""

    def complaint(self, request):
        if any("reasoning_content" in reply for reply in replies(request["messages"])):
            return "Property 'reasoning_content' is unsupported."
        return None
