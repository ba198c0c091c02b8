"""Commands as queries, sent through the API in place of a sentence's reading."""

from unittest import mock

from intents import resolution
from intents.enums import Operator
from intents.pipeline.readings import Interpretation, Reading, Verdict
from intents.query.tree import Assignment, Compare, Query, SetFields, Value
from tests.assistant.client import Assistant

CALL = """id name title status parameters { label feedback } response { message } change { kind rowCount url notes
    canUndo rows { name differences { label before after } } nextPage { url form { name value } } }"""
TURN = f"conversationId number reply url calls {{ {CALL} }}"


def where(path, *values):
    return Compare(path, Operator.EQUALS, tuple(Value(value, str(value)) for value in values))


def setting(mode="set", **fields):
    def values(given):
        return tuple(Value(one, str(one)) for one in (given if isinstance(given, list) else [given]) if one is not None)

    return SetFields(tuple(Assignment(name, values(given), mode) for name, given in fields.items()))


class Commander(Assistant):
    def order(self, model, condition, purpose, *, these=False, shape=None, **context):
        """The turn. `model` is on the default site, and `shape` holds the query's order and limit."""

        def interpret(inquiry):
            schema = inquiry.schema
            entity = next(e for e in schema.entities if schema.model(e) is model and "office" not in e)
            query = Query(entity, condition, purpose=purpose, **shape or {})
            reading = Reading(inquiry.catalog.resolvers[entity], 1.0, refines=these, is_complete=True, query=query)
            return Interpretation(Verdict.SURE, (reading,))

        with mock.patch.object(resolution, "interpret", interpret):
            return self.tell("do it", **context)

    def tell(self, text, key=None, **context):
        query = f"""mutation ($t: String!, $x: ContextInput, $c: ID, $k: String) {{
            sendMessage(text: $t, context: $x, conversationId: $c, idempotencyKey: $k) {{ {TURN} }} }}"""
        return self.field(query, t=text, x=context, c=self.conversation, k=key)

    def card(self, *args, **kwargs):
        turn = self.order(*args, **kwargs)
        assert [call["status"] for call in turn.get("calls", ())] == ["AWAITING_CONFIRMATION"], turn
        return turn["calls"][0]

    def refusal(self, *args, **kwargs):
        turn = self.order(*args, **kwargs)
        assert turn["calls"] == [], turn
        return turn["reply"]

    def press(self, call, option="confirm"):
        query = f"mutation ($c: ID!, $o: String!) {{ confirmFunction(callId: $c, option: $o) {{ {CALL} }} }}"
        return self.field(query, c=call["id"], o=option)

    def do(self, *args, **kwargs):
        done = self.press(self.card(*args, **kwargs))
        assert done["status"] == "DONE", done
        return done

    def failure(self, call):
        failed = self.press(call)
        assert failed["status"] == "FAILED", failed
        return failed["response"]["message"]

    def undo(self, call):
        return self.field(f"mutation ($c: ID!) {{ undoChange(callId: $c) {{ {TURN} }} }}", c=call["id"])


def table(model):
    return list(model.objects.order_by("pk").values())


def samples(call):
    return {row["name"]: [tuple(one.values()) for one in row["differences"]] for row in call["change"]["rows"]}
