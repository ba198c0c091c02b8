"""Makes queries of a parse's phrases. What the sentence leaves open, such as the route of a join, gives rivals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product

from intents.enums import Operator
from intents.interpreters.local.queries.clashes import clashes, is_impossible
from intents.interpreters.local.queries.follow_ups import follow_up
from intents.interpreters.local.queries.graph import Route
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.logic import IllFormedError, Logic
from intents.interpreters.local.queries.outputs import Outputs
from intents.interpreters.local.queries.phrases import Part, Phrase
from intents.interpreters.local.queries.purposes import with_purpose
from intents.query.schema import Field
from intents.query.tree import CompareQuery, Measure, Not, Query, Sort, all_of, conjuncts, join

Composed = tuple[Query, list[str]]
_OUTPUTS = (Part.SHOW, Part.MEASURE, Part.GROUP, Part.SORT, Part.TOP)
_MOST_ROOTS = 3


class Composer:
    def __init__(self, linked: Linked, phrases: Sequence[Phrase]) -> None:
        self.linked, self.graph = linked, linked.graph
        self.phrases = sorted(phrases, key=lambda one: one.span)
        self.outputs = [one for one in self.phrases if one.part in _OUTPUTS]
        self.spoken = list(dict.fromkeys(one.entity for one in self.phrases if one.entity))
        self.nouns = {one.entity for one in self.phrases if one.entity and not one.field and one.part is not Part.WHERE}
        self.vias = {one.via.field for one in self.phrases if one.via}
        self.counts = Counter(one.part for one in self.phrases)

    def queries(self) -> Iterator[Composed]:
        if self.counts[Part.TOP] > 1 or self.counts[Part.LIMIT] > 1 or not (self.spoken or self.linked.previous):
            return
        if any(one.part is Part.BOTH and not self._contrasts(at) for at, one in enumerate(self.phrases)):
            return
        has_column = any(one.part is Part.SHOW and one.field for one in self.phrases)
        readings = [False, True] if has_column and (self.counts[Part.BOTH] or self.counts[Part.NOT]) else [False]
        for root, is_having in self._roots():
            for (routes, varied), by_values in product(self._routings(root), readings):
                with suppress(IllFormedError):
                    query, features = self._query(root, routes, is_having, by_values)
                    for whole, more in chain(follow_up(self.linked, self.phrases, query), _nested(query)):
                        with suppress(IllFormedError):
                            done, last = with_purpose(self.linked, self.phrases, whole, routes)
                            yield done, [*features, *varied, *more, *last]

    def _contrasts(self, at: int) -> bool:
        """Whether the conditions on the two sides of an "and" are about one field."""
        left, right = (
            {(p.entity, p.field) for p in side if p.part is Part.WHERE}
            for side in (self.phrases[:at], self.phrases[at:])
        )
        return bool(left & right)

    def _roots(self) -> Iterator[tuple[str, bool]]:
        """The entity whose rows are read must lead to one row of all that is shown. It may be that of a bound."""
        graph, previous = self.graph, self.linked.previous
        changed = [one.entity for one in self.phrases if one.part in (Part.SET, Part.VERB) and one.entity]
        wanted = list(dict.fromkeys(changed or (one.entity for one in self.outputs if one.entity)))
        measured = [one.entity for one in self.outputs if one.entity and _has_measure(one)]
        bounds = [one for one in self.phrases if one.part is Part.BOUND]
        at_hand = [previous.subject] if previous else []
        counts_rows = any(not one.entity and _has_measure(one) for one in self.outputs)
        likely = [
            *measured,
            *wanted,
            *at_hand,
            *(e for e in self.spoken if e in self.nouns),
            *self.spoken,
            *graph.depths,
        ]
        fitting = [root for root in dict.fromkeys(likely) if all(graph.reaches_one(root, one) for one in wanted)]
        if changed:
            roots = wanted[:1]
        elif counts_rows or not wanted:
            roots = [
                root
                for root in fitting
                if root in (*self.spoken, *at_hand) or (len(wanted) and graph.shape(root, wanted[0]) == "o")
            ]
            # A value alone is about its own record, or about those that have it.
            roots += (
                [] if wanted else [e for e in graph.depths if self.spoken and graph.shape(e, self.spoken[0]) == "o"][:2]
            )
        else:
            roots = fitting[:1] + [root for root in fitting[1:] if root in at_hand or (measured and root in self.nouns)]
            roots += [root for root in measured[:1] if root not in roots]
        yield from ((root, False) for root in islice(dict.fromkeys(roots), _MOST_ROOTS))
        if bounds and wanted and not changed:
            own = [bounds[0].entity] if bounds[0].entity else [*self.spoken, *graph.depths]
            yield from ((root, True) for root in [root for root in dict.fromkeys(own) if root in fitting][:_MOST_ROOTS])

    def _routings(self, root: str) -> Iterator[tuple[dict[str, Route], list[str]]]:
        """The likeliest route to each entity, and then the same with one of them changed."""
        shown = {one.entity for one in self.outputs}
        options = {}
        for entity in self.spoken:
            routes = self.graph.routes(root, entity)
            if entity in shown:
                routes = [route for route in routes if route.is_to_one] or routes[:2]
            # Up and down again leads to a record's siblings, which are meant only when nothing else can be.
            routes = [r for r in routes if "om" not in r.shape or any(map(self._is_named, r.steps))] or routes
            if not routes:
                return
            options[entity] = routes[:1] if entity == root else sorted(routes, key=self._preference)
        first = {entity: routes[0] for entity, routes in options.items()}
        yield first, []
        for entity, routes in options.items():
            for route in routes[1:3]:
                if len(route.steps) <= len(first[entity].steps) + 1:
                    yield first | {entity: route}, [f"other route|longer={len(route.steps) > len(first[entity].steps)}"]

    def _preference(self, route: Route) -> tuple[int, int, int]:
        named = sum(self._is_named(step) for step in route.steps)
        passed = len({step.target for step in route.steps[:-1]}.intersection(self.spoken) - {route.steps[-1].target})
        return -named, len(route.steps) - 3 * passed, route.shape.count("m")

    def _is_named(self, step: Field) -> bool:
        return any(via is step or (via.back == step.name and step.back == via.name) for via in self.vias)

    def _query(self, root: str, routes: dict[str, Route], is_having: bool, by_values: bool) -> Composed:
        """`by_values` reads "both" and "not" as said of the values that are shown, and not of the rows."""
        outputs = Outputs(self.linked, self.phrases, root, routes)
        logic, features = Logic(), self._features(root, routes, is_having)
        having, split = [], None
        own_route = Route()
        """Where the sentence stands within the root's own entity, after "whose manager"."""
        for one in self.phrases:
            route = own_route if one.entity == root else routes.get(one.entity, Route())
            if one.part is Part.MENTION and one.via and one.entity == root == one.via.entity:
                route = own_route = Route((one.via.field,))
            if one.implied:
                logic.add(route, one.implied)
            if by_values and one.part in (Part.BOTH, Part.NOT) and not split:
                split, logic = (logic.condition(), one.part), Logic()
            elif one.part in (Part.NOT, Part.OR, Part.BOTH):
                logic.connect(one)
            elif one.part is Part.WHERE:
                logic.add(route, one.meaning)
            elif one.part is Part.BOUND and is_having:
                having.append(replace(one.meaning, measure=outputs.measure(one.meaning.measure, one.entity)))
            elif one.part is Part.BOUND:
                route = route if one.entity else self._counted(root, routes)
                if route.is_to_one:
                    raise IllFormedError
                logic.add(route, None, one.meaning)
                features.append(f"bound on related rows|{route.shape}")
            elif one.part is Part.MENTION and not one.field and route.steps:
                features.append(self._mention(logic, one, route, routes))
        query = outputs.query(logic.condition(), tuple(having))
        if split:
            column, (first, part) = outputs.first_value, split
            if not (column and query.where and (first or part is Part.NOT)) or query.groups:
                raise IllFormedError
            among = CompareQuery(column.path, Operator.EQUALS, Query(root, query.where, (column,)))
            query = replace(query, where=all_of(first, among if part is Part.BOTH else Not(among)), is_distinct=True)
            features.append(f"{part} of values")
        if is_impossible(self.linked, query):
            raise IllFormedError
        return query, [*features, *logic.features, *outputs.features, *clashes(query)]

    def _mention(self, logic: Logic, one: Phrase, route: Route, routes: dict[str, Route]) -> str:
        """An entity that is spoken of must have related rows, unless more is said of them."""
        shown = (routes[other.entity].path for other in self.outputs if other.entity)
        is_shown = any(path == route.path or path.startswith(f"{route.path}__") for path in shown)
        # In "give those with no owner to Ann" the new owner says nothing of the old one.
        others = (other for other in self.phrases if not (logic.is_denying and other.part is Part.SET))
        is_used = is_shown or any(self._continues(other, route, routes) for other in others)
        is_needed = not is_used and (logic.is_denying or route.steps[0].may_be_empty)
        if is_needed or not (route.is_to_one or is_shown):
            last = route.shape.rfind("m") + 1 if is_used else len(route.steps)
            logic.add(Route(route.steps[:last]), None)
        return f"mention|used={is_used}|{route.shape[:2]}"

    def _continues(self, other: Phrase, route: Route, routes: dict[str, Route]) -> bool:
        if other.part not in (Part.WHERE, Part.BOUND, Part.SET) or not other.entity:
            return False
        path = join(routes[other.entity].path, other.field.name if other.field else "")
        return path == route.path or path.startswith(f"{route.path}__")

    def _counted(self, root: str, routes: dict[str, Route]) -> Route:
        """What a bound with no noun counts: the related rows that the sentence speaks of, or the only ones."""
        many = [route for route in routes.values() if not route.is_to_one]
        steps = (step for route in many for step in route.steps[:1] if step.is_many)
        step = next(steps, None) or next((field for field in self.graph.relations[root] if field.is_many), None)
        return Route((step,) if step else ())

    def _features(self, root: str, routes: dict[str, Route], is_having: bool) -> list[str]:
        counts, linked = self.counts, self.linked
        outline = ",".join(part for part in (*_OUTPUTS, Part.LIMIT, Part.BOUND) if counts[part])
        features = [
            f"outline={outline}",
            f"outline={outline}|opening={linked.opening}",
            f"outline={outline}|having={is_having}",
        ]
        first = next((one.entity for one in self.phrases if one.entity in self.nouns), None)
        standing = (
            "first noun"
            if root == first
            else "noun"
            if root in self.nouns
            else "implied"
            if root in self.spoken
            else "unsaid"
        )
        features += [f"root={standing}", f"root={standing}|{outline}", f"entities={min(len(self.spoken), 4)}"]
        if linked.schema.entities[root].parent:
            features.append(f"root is an inline|{outline}")
        has_sum = any(one.part is not Part.SHOW and _has_measure(one) and one.field for one in self.outputs)
        for one in self.phrases:
            if one.entity and one.part is not Part.MENTION:
                route = routes[one.entity]
                features.append(f"{one.part}|route={route.shape}|noun={one.entity in self.nouns}")
                features.append(f"{one.kind}|route={route.shape[:2]}")
                if has_sum and not route.is_to_one:
                    features.append("a sum over rows that only touch the condition")
            if one.part is Part.SHOW and one.field and one.entity not in self.nouns and self.nouns:
                features.append(f"column of an unspoken entity|{routes[one.entity].shape[:1]}")
            if one.via and not any(self._is_named(step) for route in routes.values() for step in route.steps):
                features.append(f"{one.part}|named relation is not taken|own={one.via.entity == one.entity}")
            if one.part is Part.MENTION and one.field:
                used = [
                    other.part for other in self.phrases if other.field is one.field and other.part is not Part.MENTION
                ]
                features.append(f"restated|{used[0] if used else 'nothing'}")
        shown = Counter((one.entity, one.meaning) for one in self.outputs if one.part is Part.SHOW)
        features += ["shown twice"] * (sum(shown.values()) - len(shown))
        return features


def _has_measure(one: Phrase) -> bool:
    key = one.meaning.key if isinstance(one.meaning, Sort) else one.meaning
    return one.part is Part.MEASURE or isinstance(key, Measure)


def _nested(query: Query) -> Iterator[Composed]:
    """In "dearer than the cheapest red one" the later conditions are about the other rows."""
    parts = conjuncts(query.where)
    for at, part in enumerate(parts[:-1]):
        if isinstance(part, CompareQuery) and not part.query.where and part.query.subject == query.subject:
            inner = replace(part, query=replace(part.query, where=all_of(*parts[at + 1 :])))
            yield replace(query, where=all_of(*parts[:at], inner)), ["conditions within a comparison"]
