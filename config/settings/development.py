"""The school on this machine, with secrets that are made on the first run."""

from .. import environment, home
from .base import *  # noqa: F403
from .base import INSTALLED_APPS, SCHOOL_APP, USHER

INSTALLED_APPS += [SCHOOL_APP]
USHER.setdefault("ADMIN_CHANGES", True)
SECRET_KEY = home.secret("secret-key", size=32)
DEMO_PASSWORD = environment.read("USHER_DEMO_PASSWORD", str, "") or home.secret("demo-password", size=8)

WHITENOISE_AUTOREFRESH = True
