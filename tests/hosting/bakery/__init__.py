"""A small host that runs in a process of its own. The released version's dump is of this host, so it stays as it is."""
