"""The files that hold trees: JSON documents, maps, campaigns and the folders of mods."""
