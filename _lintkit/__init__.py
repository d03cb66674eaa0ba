"""What the two checkers share: diagnostics, reading people's files, and reports. Private."""
