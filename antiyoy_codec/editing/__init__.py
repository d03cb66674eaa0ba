"""Every change to a level.

Each edit is a function in ``painting``, ``settings``, ``moving`` or ``reshaping`` that returns an ``Result``:
the new level, and what was asked for. ``editor`` is the only way to them. It keeps a saved match whole or
refuses the edit, and has ``comparison.losses`` find whatever else differs.
"""
