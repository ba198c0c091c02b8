from config.settings.production import *  # noqa: F403

INSTALLED_APPS += ["benchmarks.wide"]  # noqa: F405
