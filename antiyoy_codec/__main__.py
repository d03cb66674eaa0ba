"""``python -m antiyoy_codec`` is the ``antiyoy`` command."""

from antiyoy_codec.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
