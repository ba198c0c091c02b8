"""Prints the CPU that long sentences take, beside a host's own: `python -m benchmarks.probes.length FOLDER`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from benchmarks.probes.host import Host, Request
from realms.text.tokens import Sentence, Span

OF_EACH_KIND = 12
USUAL_IN_BETWEEN = 3


def long_sentences(host: Host, random: Random) -> Iterator[tuple[str, str]]:
    """The costliest need not be the longest, since only a shorter one is read as a query."""
    from intents.interpreters.local.queries.reader import LONGEST
    from security.conf import options

    limit = options().max_sentence_length
    for _number in range(OF_EACH_KIND):
        together = host.run_together(random.randrange(len(host.cases)))
        jumbled = " ".join(random.sample(words := together.split(), len(words)))
        for kind, text in (("Sentences run together", together[:limit]), ("Their words jumbled", jumbled[:limit])):
            yield f"{kind}, {limit:,} characters", text
            yield f"{kind}, {LONGEST} tokens", Sentence(text).quote(Span(0, LONGEST))


def cpu(request: Request) -> float:
    start = process_time()
    request.send()
    return (process_time() - start) * 1000


def main(folder: Path) -> None:
    """The host's own sentences go in between, so that the machine's load falls on both alike."""
    from django.contrib.auth import get_user_model

    host, random = Host(folder), Random(0)
    own = [host.request(case["user"], case["text"]) for case in host.cases]
    user = get_user_model().objects.filter(is_superuser=True).earliest("pk").get_username()
    usual, long = [], {}
    for kind, text in long_sentences(host, random):
        # Twice, or the costliest would be whichever met a garbage collection or the loading of a dictionary.
        long.setdefault(kind, []).append(min(cpu(host.request(user, text)) for _time in range(2)))
        usual += map(cpu, random.sample(own, USUAL_IN_BETWEEN))
    print(json.dumps({"median": median(usual), "long": long}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
