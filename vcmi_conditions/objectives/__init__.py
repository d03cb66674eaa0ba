"""Victory and loss conditions of maps: objectives, events, headers, and the state of a game."""
