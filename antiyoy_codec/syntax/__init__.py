"""Reading and writing level codes by their grammars. Private.

``grammar`` loads a ``.lark`` file, ``values`` converts each field and record, ``format`` reads a well-formed
code and ``writer`` writes one. ``loading`` is the way in. Any other text goes to ``recovery``.
"""
