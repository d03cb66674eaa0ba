"""Draw a level as text for a terminal, as SVG or as PNG.

``contents`` collects what there is to show. ``terminal`` writes that as text; ``picture`` turns it into a
scene of simple shapes, which ``svg`` and ``png`` both draw. ``gallery`` makes a page of ``thumbnails``.
"""
