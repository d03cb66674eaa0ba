"""Building requirements of towns: the standard library, merged towns, plans and graphs."""
