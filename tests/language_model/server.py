"""A scripted OpenAI-compatible server on loopback."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from threading import Event, Thread
from zlib import crc32


@dataclass
class Http:
    status: int = 200
    body: object = ""
    headers: dict = field(default_factory=dict)


HANG, TRICKLE, HANG_UP = "hang", "trickle", "hang up"


def completion(**message):
    usage = {"prompt_tokens": 100, "completion_tokens": 7}
    return Http(body={"choices": [{"message": {"role": "assistant", **message}}], "usage": usage})


def says(content):
    return completion(content=content)


def proposal(page, *parameters, **others):
    """A parameter is (name, operator, value...), and one whose name starts with "or " is an alternative."""
    fillings = [
        {"name": name.removeprefix("or "), "operator": operator, "values": values, "or_previous": name[:3] == "or "}
        for name, operator, *values in parameters
    ]
    return {"page": page, "parameters": fillings, **others}


def proposes(*arguments, **options):
    return says(json.dumps(proposal(*arguments, **options)))


def calls(*wanted, encode=json.dumps):
    """Each call is (name, arguments). All have one id, as from some servers."""
    made = [{"id": "0", "type": "function", "function": {"name": n, "arguments": encode(a)}} for n, a in wanted]
    return completion(content=None, tool_calls=made)


def vector(text, dimensions):
    buckets = [crc32(word.encode()) % dimensions for word in text.lower().split()]
    return [buckets.count(at) for at in range(dimensions)]


def embedding(dimensions=50):
    def answer(request):
        assert (request["encoding_format"], "dimensions" in request) == ("float", False)
        data = [{"index": at, "embedding": vector(text, dimensions)} for at, text in enumerate(request["input"])]
        return Http(body={"data": data[::-1]})

    return answer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.headers.append(self.headers)
        step = server.steps.pop(0) if len(server.steps) > 1 else server.steps[0]
        step = step(request) if callable(step) else step
        with suppress(OSError):
            if step == HANG:
                server.closing.wait()
            elif step == TRICKLE:
                self.send_response(200)
                self.end_headers()
                while not server.closing.wait(0.02):
                    self.wfile.write(b" ")
            elif step != HANG_UP:
                self.answer(step)

    def answer(self, step):
        body = (step.body if isinstance(step.body, str) else json.dumps(step.body)).encode()
        self.send_response(step.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in (headers | (step.headers or {"Retry-After": "0.001"})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.closing = Event()
        self.will(Http(500))
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def will(self, *steps):
        """Answer so, in turn, and then repeat the last. A step may be a function of the request."""
        self.steps, self.requests, self.headers = list(steps), [], []

    @property
    def heard(self):
        return json.dumps(self.requests, ensure_ascii=False)

    @property
    def results(self):
        """The tool results in the last request, which must be one that a strict server takes."""
        messages, open_calls = self.requests[-1]["messages"], []
        assert [message["role"] for message in messages[:2]] == ["system", "user"]
        assert messages[-1]["role"] in ("user", "tool")
        for earlier, message in pairwise(messages):
            if message["role"] == "tool":
                assert message["tool_call_id"] == open_calls.pop(0)
            else:
                assert not open_calls
                assert message["role"] != earlier["role"]
                open_calls = [call["id"] for call in message.get("tool_calls", ())]
        ids = [message["tool_call_id"] for message in messages if message["role"] == "tool"]
        assert not open_calls
        assert len(set(ids)) == len(ids)
        return [message["content"] for message in messages if message["role"] == "tool"]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
