"""A language model as a second opinion, through any OpenAI-compatible server."""
