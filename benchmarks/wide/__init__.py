"""An app with as many models as USHER_BENCH_MODELS says, for the `models` part."""
