"""The relations between the entities that a sentence may be about."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from intents.query.schema import Field, Schema
from intents.query.tree import MOST_STEPS, Path

MOST_ENTITIES = 24
_MOST_ROUTES = 4


@dataclass(frozen=True)
class Route:
    """Relations that lead from one entity to another."""

    steps: tuple[Field, ...] = ()

    @cached_property
    def path(self) -> Path:
        return "__".join(step.name for step in self.steps)

    @cached_property
    def shape(self) -> str:
        """A letter for each step: "o" to one row, "m" to many."""
        return "".join("m" if step.is_many else "o" for step in self.steps)

    @property
    def is_to_one(self) -> bool:
        return "m" not in self.shape


class Graph:
    def __init__(self, schema: Schema, seeds: Iterable[str]) -> None:
        """It holds the seeds, and then the entities that are nearest to them."""
        self.schema = schema
        self.depths = dict.fromkeys(seeds, 0)
        self._routes: dict[str, dict[str, list[Route]]] = {}
        self.shape, self.reaches_one = cache(self._shape), cache(self._reaches_one)
        waiting = deque(self.depths)
        while waiting:
            entity = waiting.popleft()
            for field in schema.fields(entity).values() if self.depths[entity] <= MOST_STEPS else ():
                is_new = field.target in schema.entities and field.target not in self.depths
                if is_new and len(self.depths) < MOST_ENTITIES:
                    self.depths[field.target] = self.depths[entity] + 1
                    waiting.append(field.target)
        self.relations = {
            entity: [f for f in schema.fields(entity).values() if f.target in self.depths and f.is_readable]
            for entity in self.depths
        }

    def routes(self, start: str, end: str) -> list[Route]:
        """The shortest first. None passes through an entity twice, but for one step within an entity."""
        if start not in self._routes:
            found: dict[str, list[Route]] = {start: [Route()]}
            waiting = deque([(start, Route(), frozenset([start]))])
            while waiting:
                entity, route, passed = waiting.popleft()
                for field in self.relations[entity]:
                    routes = found.setdefault(field.target, [])
                    if len(routes) < _MOST_ROUTES and (field.target == entity or field.target not in passed):
                        routes.append(longer := Route((*route.steps, field)))
                        if field.target != entity and len(longer.steps) <= MOST_STEPS:
                            waiting.append((field.target, longer, passed | {field.target}))
            self._routes[start] = found
        return self._routes[start].get(end, [])

    def _shape(self, start: str, end: str) -> str:
        """That of the shortest route, for a feature."""
        routes = self.routes(start, end) if start and end else None
        return "?" if not routes else "same" if start == end else routes[0].shape[:3]

    def _reaches_one(self, start: str, end: str) -> bool:
        return any(route.is_to_one and len(route.steps) <= MOST_STEPS for route in self.routes(start, end))
