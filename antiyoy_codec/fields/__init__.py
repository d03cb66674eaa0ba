"""Field types and their validation. Knows nothing of the game."""
