"""Private code that both packages share: diagnostics, files, JSON text, and the command line."""
