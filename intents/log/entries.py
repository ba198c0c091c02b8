"""Writes, reads and prunes the request log."""

from contextlib import nullcontext
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connections, router, transaction
from django.db.models import Max, Model, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone, translation

from intents.language.languages import get_language
from intents.log.masking import mask_mentions
from intents.metadata.catalog import current_catalog
from intents.models import LoggedRequest, Outcome
from intents.pipeline.readings import TYPED
from intents.resolution import Resolution, Status, resolved
from realms.text.tokens import clean
from security.caller import Caller
from security.conf import options

PRUNED_PER_ENTRY = 20

# Each entry takes a few expired ones away in its own statement, so the log stays bounded with no scheduler.
_INSERT = """
    WITH expired AS (
        DELETE FROM {table} WHERE id = ANY(ARRAY(
            SELECT id FROM {table} WHERE created_at < %s ORDER BY created_at LIMIT %s FOR UPDATE SKIP LOCKED
        ))
    )
    INSERT INTO {table} ({columns}) VALUES ({values})
"""


def recent_requests(caller: Caller, limit: int = 5) -> list[str]:
    """Her own latest distinct sentences that lead by themselves to a page which she may still open, newest first."""
    caller.require_sign_in()
    hers = entries(caller).filter(
        user=caller.user.pk,
        is_follow_up=False,
        outcome__in=[Outcome.RESOLVED, Outcome.PARTIAL],
        resolver__in=list(current_catalog().permitted(caller)),
    )
    latest = hers.exclude(interpreter=TYPED).values("text").annotate(latest=Max("id")).order_by("-latest")
    return list(latest.values_list("text", flat=True)[:limit])


def entries(caller: Caller, model: type[LoggedRequest] = LoggedRequest) -> QuerySet[LoggedRequest]:
    """The entries of her tenant that have not expired."""
    return model.objects.filter(tenant=caller.tenant, created_at__gte=_cutoff())


def unanswered(caller: Caller, model: type[LoggedRequest] = LoggedRequest) -> QuerySet[LoggedRequest]:
    """Each sentence whose latest try fell short. One that resolved once a question was answered is not among them."""
    # One pass over the log. Looking for a later try of each entry would cost the square of a sentence's tries.
    latest = entries(caller).order_by().values("text").annotate(latest=Max("id")).values("latest")
    return entries(caller, model).filter(id__in=latest, is_learned=False).exclude(outcome=Outcome.RESOLVED)


def prune() -> int:
    """Delete every tenant's expired entries, and say how many there were."""
    return LoggedRequest.objects.filter(created_at__lt=_cutoff()).delete()[0]


def _cutoff() -> datetime:
    return timezone.now() - timedelta(days=options().log_retention)


@receiver(resolved)
def record(resolution: Resolution, **kwargs: Any) -> None:
    if options().log_retention and resolution.inquiry.sentence.text:
        _insert(_entry(resolution))


def outcome_of(resolution: Resolution) -> Outcome:
    is_whole = not resolution.unresolved or (resolution.is_command and options().admin_changes)
    is_partial = resolution.status is Status.RESOLVED and not is_whole
    return Outcome.PARTIAL if is_partial else Outcome(resolution.status.value)


def _entry(resolution: Resolution) -> LoggedRequest:
    inquiry, usage = resolution.inquiry, resolution.inquiry.usage
    # A sentence may be in another language than the page. One that Usher cannot read is taken for the page's.
    is_foreign = inquiry.language is not get_language(inquiry.context.language)
    language = inquiry.language.code if is_foreign else inquiry.context.language
    with translation.override(language):
        masked_text = mask_mentions(inquiry, resolution.interpretation)
    left_out = (clean(item.text) for item in resolution.unresolved)
    return LoggedRequest(
        user_id=inquiry.caller.user.pk,
        tenant=inquiry.caller.tenant,
        text=inquiry.sentence.text,
        masked_text=masked_text,
        language=language,
        outcome=outcome_of(resolution),
        resolver=resolution.intent.name if resolution.intent else "",
        confidence=resolution.confidence,
        # Only her own words, whatever an interpreter reports.
        not_applied="; ".join(text for text in left_out if text and text.lower() in inquiry.sentence.text.lower()),
        is_follow_up=resolution.is_follow_up,
        milliseconds=round(sum(inquiry.timings.values())),
        interpreter=resolution.interpretation.interpreter,
        prompt_tokens=usage.prompt_tokens,
        completion_tokens=usage.completion_tokens,
        model_milliseconds=round(usage.milliseconds),
    )


def _insert(entry: LoggedRequest) -> None:
    connection = connections[router.db_for_write(LoggedRequest)]
    values = {
        connection.ops.quote_name(str(field.column)): field.get_db_prep_save(getattr(entry, field.attname), connection)
        for field in entry._meta.concrete_fields
        if not field.primary_key
    }
    sql = _INSERT.format(table=entry._meta.db_table, columns=", ".join(values), values=", ".join(["%s"] * len(values)))
    # Within a host's transaction, only a savepoint keeps a failure here from aborting the rest.
    guard = transaction.atomic(connection.alias) if connection.in_atomic_block else nullcontext()
    with guard, connection.cursor() as cursor:
        cursor.execute(sql, [_cutoff(), PRUNED_PER_ENTRY, *values.values()])


@receiver(post_delete, sender=settings.AUTH_USER_MODEL)
def _forget_user(instance: Model, **kwargs: Any) -> None:
    LoggedRequest.objects.filter(user=instance.pk).delete()
