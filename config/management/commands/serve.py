import logging
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from gunicorn.app.base import BaseApplication
from pydantic import PositiveInt

from ... import database, environment, probes

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the production server. It is configured by environment variables, and needs USHER_SECRET_KEY."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="The address to listen on (default: %(default)s).")
        parser.add_argument("--port", type=int, default=8000, help="The port to listen on (default: %(default)s).")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not up to date. Run `usher migrate` first.")
        self.check(include_deployment_checks=True, databases=["default"])
        database.disconnect()  # Workers must not inherit a connection.
        Server(f"[{host}]:{port}" if ":" in host else f"{host}:{port}").run()


class Server(BaseApplication):
    def __init__(self, address: str) -> None:
        self.address = address
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": self.address,
            "worker_class": "gthread",
            "workers": environment.read("USHER_WORKERS", PositiveInt, 2),
            "threads": environment.threads(),
            "forwarded_allow_ips": ",".join(environment.read_list("USHER_TRUSTED_PROXIES", "127.0.0.1 ::1")),
            "timeout": 120,
            "control_socket_disable": True,
            "accesslog": "-",
            # No query string: it holds what users searched for.
            "access_log_format": '%(h)s %(t)s "%(m)s %(U)s" %(s)s %(B)s %(M)sms',
            "post_worker_init": prepare_worker,
            "worker_exit": lambda arbiter, worker: database.disconnect(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        return WSGIHandler()


def prepare_worker(worker: object) -> None:
    """Each worker loads its own model before it accepts a request, as onnxruntime's threads do not survive a fork."""
    if obstacle := probes.get_ready():
        # It serves all the same: the admin is where an operator repairs the index.
        logger.warning("Not ready to resolve sentences (%s). Run `usher reindex_resolvers`.", obstacle)
    connection.close()
