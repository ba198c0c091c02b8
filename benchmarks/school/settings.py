"""The demo as a benchmark host. Its admin uses Usher's mixin, so Usher is installed for the scorer's self-check too."""

import json
import os
import sys
from datetime import datetime
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "hosts"), str(HERE.parents[1])]
os.environ.pop("HOST_WITHOUT_PRODUCT", None)

from common.settings import *  # noqa: E402, F403

# Of two apps with a command of one name, the first wins.
INSTALLED_APPS = ["loading", *INSTALLED_APPS, "demo"]  # noqa: F405
ROOT_URLCONF = "config.urls"
LANGUAGES = [("en", "English"), ("es", "Español")]
# The scorer sends no language, so the name of the file of cases sets it.
LANGUAGE_CODE = "es" if os.environ.get("HOST_CASES", "").endswith("-es.jsonl") else "en"
NOW = datetime.fromisoformat(json.loads((HERE / "host.json").read_text())["now"])
