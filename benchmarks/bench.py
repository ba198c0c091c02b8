"""What every part is given: the data folder, fresh databases, and a way to run Python in them."""

import json
import os
import secrets
import subprocess
import sys
import sysconfig
import venv
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import psycopg

from config import home
from config.local_database import LocalDatabase

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


class BenchError(Exception):
    pass


class NeedsDataError(Exception):
    pass


@dataclass(frozen=True)
class Bench:
    server: str
    """The URL of a PostgreSQL on which databases may be created."""
    data: Path | None = None
    only: tuple[str, ...] = ()

    def scorer(self, kind: str) -> Path:
        if self.data is None:
            raise NeedsDataError("left out, as it needs --data")
        return self.data / kind / "score.py"

    def hosts(self) -> list[Path]:
        """The data folder's, then our own."""
        return [
            *(self._folders(self.data, "hosts/*/host.json") if self.data else []),
            *self._folders(HERE, "hosts/*/host.json"),
        ]

    def suites(self) -> list[Path]:
        return self._folders(self.scorer("suites").parent, "*/catalog.json")

    def _folders(self, parent: Path, pattern: str) -> list[Path]:
        return sorted(path.parent for path in parent.glob(pattern) if not self.only or path.parent.name in self.only)

    @contextmanager
    def database(self) -> Iterator[dict[str, str]]:
        """The environment that selects an empty database, for the length of the block."""
        name, server = f"usher_bench_{secrets.token_hex(4)}", urlsplit(self.server)
        with psycopg.connect(self.server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
            try:
                yield {"DATABASE_URL": f"postgresql://{server.netloc}/{name}?{server.query}"}
            finally:
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def server_url() -> Iterator[str]:
    """DATABASE_URL, or else the local PostgreSQL."""
    if url := os.environ.get("DATABASE_URL"):
        yield url
        return
    with LocalDatabase(home.folder()).running() as local:
        address = urlencode({"host": local["HOST"], "port": local["PORT"]})
        yield f"postgresql://{local['USER']}@/{local['NAME']}?{address}"


def case_files(host: Path) -> list[list[Path]]:
    """Those that share a database. A host in parts has one for each `part-N`."""
    parts = defaultdict(list)
    for path in sorted(host.glob("*.jsonl"), key=lambda path: path.stem):
        parts[path.stem.split("-")[1] if path.stem.startswith("part-") else ""].append(path)
    return list(parts.values())


def run_python(
    *arguments: object, env: Mapping[str, str] | None = None, python: Path | str = sys.executable
) -> subprocess.CompletedProcess[str]:
    command = [str(python), *map(str, arguments)]
    print("running", *command[1:], file=sys.stderr)
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", **(env or {})}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)


def measure(*arguments: object, **options: Any) -> Any:
    """The JSON on a program's last line. A scorer that finds a leak exits with 1, and has still measured."""
    done = run_python(*arguments, **options)
    try:
        return json.loads(done.stdout.splitlines()[-1])
    except (IndexError, ValueError):
        raise _failure(done) from None


def prepare(*arguments: object, **options: Any) -> None:
    if (done := run_python(*arguments, **options)).returncode:
        raise _failure(done)


def python_with(requirements: Path) -> Path:
    """An interpreter that has these packages on top of ours, which stay as they are."""
    if not requirements.is_file():
        return Path(sys.executable)
    folder = ROOT / "build" / "benchmarks" / requirements.parent.name
    python, installed = folder / "bin" / "python", folder / "requirements.txt"
    if not installed.is_file() or installed.read_bytes() != requirements.read_bytes():
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
        ours = sysconfig.get_path("purelib")
        # Pip keeps PYTHONPATH out of a source package's build. A .pth file would let our setuptools in.
        prepare("-m", "pip", "install", "--quiet", "-r", requirements, python=python, env={"PYTHONPATH": ours})
        (packages / "usher.pth").write_text(f"import site; site.addsitedir({ours!r})\n")
        installed.write_bytes(requirements.read_bytes())
    return python


def _failure(done: subprocess.CompletedProcess[str]) -> BenchError:
    return BenchError(f"{' '.join(done.args)} failed:\n{done.stderr[-3000:]}")
