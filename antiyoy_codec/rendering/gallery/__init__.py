"""A collection as one self-contained web page: ``cards`` writes each level, and ``page`` the whole."""
