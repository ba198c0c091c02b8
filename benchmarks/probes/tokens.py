"""Prints a new API token for each of the users named."""

import json
import sys

import django

if __name__ == "__main__":
    django.setup()
    from security.api.tokens import issue
    from security.commands import user_named

    print(json.dumps([issue(user_named(name), "Benchmark")[1] for name in sys.argv[1:]]))
