"""Makes a typed query of a model's proposal about a list's records. The pipeline binds and checks it like any other."""

from collections.abc import Iterator
from dataclasses import replace

from intents.enums import Operator
from intents.interpreters.llm import expressions
from intents.interpreters.llm.conditions import ConditionReader
from intents.interpreters.llm.expressions import UnreadableError
from intents.interpreters.llm.proposals import ACTION, Filling, Goal, Proposal, hers
from intents.pipeline.inquiry import Inquiry
from intents.query import tree
from intents.query.shapes import is_aggregate
from intents.query.tree import Column, Compare, Condition, Measure, Open, Page, Query, Sort

_PURPOSES: dict[Goal, tree.Purpose] = {
    Goal.LIST: Open(),
    Goal.ANSWER: tree.Answer(),
    Goal.VIEW: Open(Page.VIEW),
    Goal.EDIT: Open(Page.CHANGE),
    Goal.HISTORY: Open(Page.HISTORY),
    Goal.DELETE: tree.Delete(),
}


def query_of(inquiry: Inquiry, proposal: Proposal) -> tuple[Query, list[str]]:
    """The query, and the words that it leaves out."""
    builder = _Builder(inquiry, proposal)
    return builder.run(), builder.reader.unused


class _Builder:
    def __init__(self, inquiry: Inquiry, proposal: Proposal) -> None:
        self.inquiry, self.schema, self.proposal, self.entity = inquiry, inquiry.schema, proposal, proposal.page
        self.reader = ConditionReader(inquiry, self.entity)
        self.fillings = list(dict.fromkeys(proposal.parameters))

    def run(self) -> Query:
        proposal, reader = self.proposal, self.reader
        reader.read([one for one in self.fillings if isinstance(one.operator, Operator) and one.name != ACTION])
        query = Query(
            self.entity,
            tree.all_of(*self._kept(), *reader.conditions),
            columns=tuple(self._items(proposal.show)),
            groups=tuple(item for item in self._items(proposal.group) if isinstance(item, Column)),
            having=tuple(reader.having),
            order=tuple(self._order()),
            limit=proposal.limit or None,
            purpose=self._purpose(),
        )
        if is_aggregate(query):
            # A list has no totals, so it would drop them without a word.
            return replace(query, purpose=tree.Answer()) if query.purpose == Open() else query
        named = [part for part in reader.conditions if isinstance(part, Compare) and not part.path]
        is_named = any(part.operator is Operator.EQUALS and len(part.values) == 1 for part in named)
        is_page = isinstance(query.purpose, Open) and query.purpose != Open()
        return replace(query, is_single=is_page or (is_named and query.purpose != Open()))

    def _kept(self) -> Iterator[Condition]:
        """The conditions of the list that she is on. One that she now gives another value is replaced."""
        previous = self.inquiry.previous if self.proposal.refines else None
        if previous and previous.subject == self.entity:
            said = {(part.path, part.operator) for part in self.reader.conditions if isinstance(part, Compare)}
            for part in tree.conjuncts(previous.where):
                if not (isinstance(part, Compare) and (part.path, part.operator) in said):
                    yield part

    def _items(self, texts: tuple[str, ...]) -> Iterator[Column | Measure]:
        for text in texts:
            try:
                yield expressions.read(self.schema, self.entity, text)
            except UnreadableError:
                self.reader.unused.append(hers(self.inquiry, text))

    def _order(self) -> Iterator[Sort]:
        for text in self.proposal.order:
            yield from (Sort(key, text.startswith("-")) for key in self._items((text.removeprefix("-"),)))

    def _purpose(self) -> tree.Purpose:
        goal = self.proposal.goal
        if assigning := [one for one in self.fillings if not isinstance(one.operator, Operator)]:
            assignments = tuple(filter(None, map(self._assignment, assigning)))
            return tree.SetFields(assignments) if assignments else _PURPOSES.get(goal, Open())
        actions = [name for one in self.fillings if one.name == ACTION for name in one.values]
        if goal is Goal.ACTION and len(actions) == 1 and actions[0] in self.schema.actions(self.entity):
            return tree.RunAction(actions[0])
        if goal is Goal.ACTION or actions:
            self.reader.unused.append(self.inquiry.sentence.text)
        return _PURPOSES.get(goal, Open())

    def _assignment(self, filling: Filling) -> tree.Assignment | None:
        if isinstance(filling.operator, Operator) or filling.name not in self.schema.writable(self.entity):
            self.reader.unused.append(hers(self.inquiry, filling.words, *filling.values))
            return None
        mode = filling.operator if self.schema.fields(self.entity)[filling.name].is_many else None
        if not mode and filling.operator == "remove":
            return tree.Assignment(filling.name)
        return tree.Assignment(filling.name, self.reader.values(filling.name, filling.values), mode or "set")
