import json
import sys
from datetime import datetime
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))

from common.settings import *  # noqa: E402, F403

HOST_APP = "despacho"
INSTALLED_APPS += [HOST_APP]  # noqa: F405
NOW = datetime.fromisoformat(json.loads((HERE / "host.json").read_text())["now"])
LANGUAGE_CODE = "es"
