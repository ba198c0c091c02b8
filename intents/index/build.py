"""Embeds the resolvers into pgvector."""

from dataclasses import dataclass

from django.db import connections, router, transaction

from intents.index.encoders import Vectors, encoder_for
from intents.index.storage import use_pgvector
from intents.metadata.catalog import Catalog, current_catalog
from intents.models import Index, Phrase

_LOCK = 0x7573686572  # "usher"


@dataclass(frozen=True)
class Reindexed:
    resolvers: int
    phrases: int
    embedded: int
    removed: int


def reindex() -> Reindexed:
    """Embed what changed, with no transaction open, and then swap it in with one."""
    database = router.db_for_write(Phrase)
    use_pgvector(connections[database])
    vectors: dict[tuple[str, str], Vectors] = {}
    while True:
        with transaction.atomic(database), connections[database].cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
            catalog = current_catalog()
            profile = catalog.wanted_profile
            new, obsolete = _difference(catalog)
            missing = sorted({text for _name, text in new if (profile.encoder, text) not in vectors})
            if not missing:
                Phrase.objects.filter(pk__in=obsolete).delete()
                Phrase.objects.bulk_create(
                    (
                        Phrase(
                            resolver=name, text=text, encoder=profile.encoder, embedding=vectors[profile.encoder, text]
                        )
                        for name, text in new
                    ),
                    batch_size=500,
                )
                Index.objects.update_or_create(defaults={"profile": profile.model_dump()})
                return Reindexed(len(catalog.resolvers), Phrase.objects.count(), len(vectors), len(obsolete))
        # The metadata may change meanwhile, or another reindex may finish, so the next round compares again.
        encoded = encoder_for(profile).encode(missing)
        vectors |= {(profile.encoder, text): vector for text, vector in zip(missing, encoded, strict=True)}


def _difference(catalog: Catalog) -> tuple[list[tuple[str, str]], list[int]]:
    """The phrases that the index lacks, and the keys of those that it should no longer have."""
    encoder = catalog.wanted_profile.encoder
    wanted = {(name, text, encoder): None for name, resolver in catalog.resolvers.items() for text in resolver.phrases}
    present = {(*row[1:],): row[0] for row in Phrase.objects.values_list("pk", "resolver", "text", "encoder")}
    new = [(name, text) for name, text, _encoder in wanted if (name, text, encoder) not in present]
    return new, [key for phrase, key in present.items() if phrase not in wanted]
