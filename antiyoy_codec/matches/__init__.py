"""HD's rules of play: replays, legal moves, the computer player and playtests.

There is one engine. ``MatchState`` knows what each move does, and ``rules`` knows which moves are legal. A
replay feeds the state with saved events; a ``LiveMatch`` feeds it with new moves, and records them.
"""
