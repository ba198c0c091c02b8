"""Does by sentence what the admin does by hand: field edits, actions and deletions, each as a parked call."""
