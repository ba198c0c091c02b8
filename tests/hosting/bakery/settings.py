import os

import dj_database_url

from tests.settings import *  # noqa: F403
from tests.settings import HOST_APPS, INSTALLED_APPS, MIDDLEWARE

INSTALLED_APPS = [app for app in INSTALLED_APPS if app not in [*HOST_APPS, os.environ.get("WITHOUT_APP")]] + ["bakery"]
MIDDLEWARE = [*MIDDLEWARE, "security.middleware.BearerTokenMiddleware", "assistant.middleware.CommandBarMiddleware"]
ROOT_URLCONF = "bakery.urls"
ALLOWED_HOSTS = ["testserver"]
USHER = {"CONFIRMATION_TIMEOUT": 100 * 365 * 86400, "LOG_RETENTION": 100 * 365}

DATABASES = {"default": dj_database_url.parse(os.environ["DATABASE_URL"])}
if role := os.environ.get("DATABASE_ROLE"):
    DATABASES["default"].setdefault("OPTIONS", {})["assume_role"] = role
