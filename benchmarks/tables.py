from dataclasses import dataclass, field


@dataclass
class Table:
    title: str
    columns: list[str]
    rows: list[list[object]] = field(default_factory=list)

    def add(self, *cells: object) -> None:
        self.rows.append(list(cells))

    def markdown(self) -> str:
        if not self.rows:
            return f"## {self.title}\n\nNothing was selected."
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        return f"## {self.title}\n\n" + "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def share(part: int, whole: int) -> str:
    return f"{part} ({part / whole:.1%})"


def ratio(part: float, whole: float) -> str:
    return f"{part / whole:.2f}" if whole else ""


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)
