"""A host project that adds Usher as the README says, and nothing of the standalone server."""

import os
import secrets

import dj_database_url

HOST_APPS = ["demo", "tests.shop", "tests.trust"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "guardian",
    "security",
    "realms",
    "intents",
    "assistant",
    *HOST_APPS,
]
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend", "guardian.backends.ObjectPermissionBackend"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# With no DATABASE_URL, conftest.py points this at the local PostgreSQL. The random name lets runs share a server.
DATABASES = {"default": dj_database_url.parse(os.environ.get("DATABASE_URL") or "postgresql:///postgres")}
DATABASES["default"]["TEST"] = {"NAME": f"test_usher_{secrets.token_hex(4)}"}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ROOT_URLCONF = "tests.urls"
LOGIN_URL = "admin:login"
STATIC_URL = "/static/"
SECRET_KEY = "only-for-tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
TIME_ZONE = "UTC"

USHER = {"RATE_LIMIT": None}
