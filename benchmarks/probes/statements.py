from collections.abc import Callable
from typing import Any


class Statements:
    """Counts a connection's statements, as its `execute_wrapper`. Django's own log keeps only the last 9,000."""

    count = 0

    def __call__(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        self.count += 1
        return execute(*arguments)
