"""What the game will do with a level (``checker``), and how to fix it (``repairs``)."""
