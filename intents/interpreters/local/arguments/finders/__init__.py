"""Each finder proposes the links of one kind of value, and names their features."""
