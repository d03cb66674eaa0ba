"""Two levels side by side: differences, losses and fingerprints."""
