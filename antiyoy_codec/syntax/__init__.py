"""Reading and writing well-formed level codes by their grammars.

``grammar`` loads a ``.lark`` file, ``values`` converts each field and record, ``format`` reads a code and
``writer`` writes one. ``importing`` is what the three models of the games' own import share.
"""
