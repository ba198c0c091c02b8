from itertools import product
from random import Random

_KINDS = """coastal dental forest garden harbour kitchen library medical mountain orchard postal railway river school
    theatre urban village winter workshop desert"""
_THINGS = "asset booking budget claim contract inspection lease licence meter parcel permit quote shipment ticket visit"


def nouns(count: int) -> list[str]:
    """The smaller app is part of the larger."""
    every = [f"{kind} {thing}" for kind, thing in product(_KINDS.split(), _THINGS.split())]
    Random(0).shuffle(every)
    return every[:count]
