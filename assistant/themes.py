"""Where the header of each admin theme has room for the bar's buttons."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    header: re.Pattern[bytes]
    """The buttons go at the end of its match."""
    stylesheet: str | None = None
    """Gives the bar the theme's colours, and the page room for it."""


THEMES = (
    Theme(re.compile(rb'<div id="header-inner"[^<>]*>'), "usher/themes/unfold.css"),
    Theme(re.compile(rb'(?s)id="jazzy-navbar".*?(?=<ul class="navbar-nav m[sl]-auto)'), "usher/themes/jazzmin.css"),
    Theme(re.compile(rb'(?=<ul id="grp-user-tools")'), "usher/themes/grappelli.css"),
    Theme(re.compile(rb'(?=<div id="user-tools")')),
)


def find_header(page: bytes) -> tuple[Theme, int] | None:
    """The page's theme and the place for the buttons. The page tells, since each admin site may have its own theme."""
    return next(((theme, found.end()) for theme in THEMES if (found := theme.header.search(page))), None)
