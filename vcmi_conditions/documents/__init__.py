"""Files that hold trees: JSON documents, .vmap archives and the folders of mods."""
