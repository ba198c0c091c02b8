"""A server process on a free loopback port, which it prints. With `split`, the school is written through a
connection of its own, as on a host with several databases."""

import sys

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler

from tests import settings as base


class Router:
    def db_for_write(self, model, **hints):
        return "school" if model._meta.app_label == "school" else None


def serve(layout):
    own = base.DATABASES["default"]
    split = {"DATABASES": {"default": own, "school": dict(own)}, "DATABASE_ROUTERS": [Router()]}
    options = {name: value for name, value in vars(base).items() if name.isupper()}
    options |= {"ALLOWED_HOSTS": ["127.0.0.1"], **(split if layout == "split" else {"DATABASES": {"default": own}})}
    settings.configure(**options | {"USHER": {**base.USHER, "ADMIN_CHANGES": True}})
    django.setup()
    from tests.assistant import abilities

    abilities.declare()
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(WSGIHandler())
    sys.stdout.write(f"{server.server_port}\n")
    sys.stdout.flush()
    server.serve_forever()


if __name__ == "__main__":
    serve(*sys.argv[1:])
