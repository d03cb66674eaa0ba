"""Draws the pictures of the generators' pages: python -m docs.gallery [FOLDER]

``terrain-tiled.png`` is not among them: it is the page's ``bay.tmx``, drawn by Tiled's ``tmxrasterizer``.
"""

import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import antiyoy_codec as ac
from antiyoy_codec.generators import to_image
from antiyoy_codec.generators.levels import generate_level
from antiyoy_codec.generators.terrain import generate_terrain
from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world import World, WorldSettings, generate_world, recommend_settings
from antiyoy_codec.generators.world.masses import build_mass
from antiyoy_codec.generators.world.shapes import SHAPES, draw_shape

DOCS = Path(__file__).parent
RABBIT = DOCS.parent / "fixtures" / "generators" / "level-rabbit.png"
SEA, LAND = (tile.colour for tile in World.legend[:2])
DARK = (22, 48, 82)
CAPTION = 18


def sheet(
    cells: list[tuple[str, Image.Image]], columns: int, size: tuple[int, int], paper: tuple[int, ...] = SEA
) -> Image.Image:
    """Pictures in rows, each over its caption."""
    width, height = size
    image = Image.new("RGB", (columns * width, -(-len(cells) // columns) * (height + CAPTION)), paper)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(13)
    for index, (caption, picture) in enumerate(cells):
        x, y = index % columns * width, index // columns * (height + CAPTION)
        image.paste(picture, (x + (width - picture.width) // 2, y + (height - picture.height) // 2))
        pen.text((x + width / 2, y + height), caption, font=font, anchor="mt", fill="white")
    return image.quantize(32, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def silhouette(land: Mask) -> Image.Image:
    return Image.fromarray(np.where(land[..., np.newaxis], LAND, SEA).astype(np.uint8))


def terrain(width: int = 200, scale: int = 1, **settings: Any) -> Image.Image:
    return to_image(generate_terrain(width, 180, seed=7, **settings), scale)


def neighbours() -> Image.Image:
    image = Image.new("RGB", (900, 240))
    for index, x in enumerate((-150, 0, 150)):
        image.paste(to_image(generate_terrain(150, 120, seed=4, origin=(x, 0)), 2), (300 * index, 0))
    return image.quantize(16)


def world_options() -> Image.Image:
    spaced = {"large": {"count": 6, "size": "4-5%"}, "medium.count": 0, "placement.space_large_evenly": True}
    borders = {f"{size}.border": 12 for size in ("large", "medium", "small")}
    worlds: list[tuple[str, Any, int]] = [
        ("--recommend", recommend_settings(260, 170, seed=6), 6),
        ("space_large_evenly", spaced, 1),
        ("off_edge", {"placement.off_edge": True, "large.count": 4}, 2),
        (
            "border_at_edges, borders of 12",
            borders | {"placement.border_at_edges": True, "large.count": 2},
            1,
        ),
        ("one large mass", {"large.count": 1, "large.size": "42%", "medium.count": 0}, 2),
        ("an archipelago", {"large.count": 0, "medium.count": 6, "small.count": 60, "tiny.tiles": "1%"}, 1),
    ]
    cells = [(name, to_image(generate_world(260, 170, each, seed=seed))) for name, each, seed in worlds]
    return sheet(cells, 3, (266, 176), DARK)


def world_algorithms() -> Image.Image:
    pads = [{}, {"evenness": 1}, {"evenness": 100}, {"even_pad": 100}]
    blobs = [*pads, {"tightness": 1}, {"tightness": 100}]
    rows = {
        "wandering": blobs,
        "stick": blobs,
        "shapes": [*pads, *({"percent_of_mass": n} for n in (40, 100))],
    }
    cells = []
    for algorithm, changes in rows.items():
        shape = "star" if algorithm == "shapes" else None
        for change in changes:
            settings = WorldSettings({algorithm: change})
            mass = build_mass(algorithm, shape, 3600, (130, 130), settings, np.random.default_rng(5))
            caption = " ".join(f"{key} {value}" for key, value in change.items())
            cells.append((caption or algorithm, silhouette(mass)))
    return sheet(cells, 6, (134, 130))


def world_shapes() -> Image.Image:
    shapes = [(name, name, 0) for name in SHAPES] + [(f"teardrop {n + 1}", "teardrop", n) for n in range(8)]
    cells = [(caption, silhouette(draw_shape(name, 2000, 0.5, turn))) for caption, name, turn in shapes]
    return sheet(cells, 8, (100, 94))


def level(side: int = 520, playtest: bool = False, **settings: Any) -> Image.Image:
    image = Image.open(io.BytesIO(ac.render(generate_level(**settings, playtest=playtest), "png"))).convert(
        "RGB"
    )
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


PICTURES: dict[str, Callable[[], Image.Image]] = {
    "terrain": partial(terrain, 300, scale=3),
    "terrain-wide-river": partial(terrain, 300, scale=3, wide_river=8),
    "terrain-smooth": partial(terrain, roughness=0),
    "terrain-ragged": partial(terrain, roughness=1),
    "terrain-islands": partial(terrain, water_level=0.65),
    "terrain-small-features": partial(terrain, feature_size=16),
    "terrain-neighbours": neighbours,
    "world": lambda: to_image(generate_world(400, 240, {"players.count": 4}, seed=3), 2),
    "world-options": world_options,
    "world-algorithms": world_algorithms,
    "world-shapes": world_shapes,
    "level": partial(level, 760, playtest=True, seed=2),
    "level-world": partial(level, land="world", size="big", players=6, seed=4),
    "level-slay": partial(level, size="small", players=3, rules="slay", seed=1),
    "level-rotational": partial(level, size="big", players=6, symmetry="rotational", seed=1),
    "level-double-mirror": partial(level, symmetry="double-mirror", seed=3),
    "level-rabbit": partial(level, land=RABBIT, size="huge", seed=1),
}


def main(folder: str | Path = DOCS / "images") -> None:
    for name, draw in PICTURES.items():
        draw().save(Path(folder, f"{name}.png"), optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
