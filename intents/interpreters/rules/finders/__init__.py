"""Each finder proposes the claims of one kind that a candidate could make. None of them decides."""
