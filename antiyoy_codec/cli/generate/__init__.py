"""The subcommands of ``antiyoy generate``, a module each."""
