"""What the benchmark hosts share. They are for measuring, never for deployment."""

import os

import dj_database_url

SECRET_KEY = "benchmark-host"
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
ROOT_URLCONF = "common.urls"
STATIC_URL = "static/"
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": dj_database_url.config()}

INSTALLED_APPS = [
    *(f"django.contrib.{app}" for app in ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]),
    "common",
]
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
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
            ],
        },
    },
]

# The scorer's self-check runs a host without Usher.
if os.environ.get("HOST_WITHOUT_PRODUCT") != "1":
    INSTALLED_APPS += ["django.contrib.postgres", "guardian", "security", "realms", "intents", "assistant"]
    AUTHENTICATION_BACKENDS += ["guardian.backends.ObjectPermissionBackend"]
    MIDDLEWARE += ["assistant.middleware.CommandBarMiddleware"]
    USHER = {"RATE_LIMIT": None}
