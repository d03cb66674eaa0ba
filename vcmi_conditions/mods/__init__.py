"""Dependencies between mods: the leaf, manifests, and whether a set of mods loads."""
