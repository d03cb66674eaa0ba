"""Read, check, repair, convert and draw Antiyoy level codes."""
