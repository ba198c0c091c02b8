"""Judges candidate queries without a database, so that the ranker can be fitted on thousands of cases."""
