"""The rules of ``check``, a file for each family, and what runs them."""
