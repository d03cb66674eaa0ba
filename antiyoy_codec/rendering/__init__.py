"""Levels as text for a terminal, as SVG and as PNG.

A ``Survey`` says what there is to show. ``terminal`` writes it as text; ``picture`` turns it into one scene
of simple shapes, which ``svg`` and ``png`` both draw.
"""

from antiyoy_codec.rendering.formats import render

__all__ = ["render"]
