"""Converting a level between the three formats."""
