"""Reading a .h3m against unpacking it with gzip, at several sizes, and refusing damaged and oversized files.

Run as ``python -m benchmarks.binary_maps``.
"""

import gzip
import random
import time
from functools import partial
from pathlib import Path

import vcmi_conditions as vc
from benchmarks.timing import corpus, race, report
from tests.vcmi_conditions.map_files import bare_h3m, h3c, h3m, packed, vcmp, victory


def read(path: Path) -> object:
    return vc.load_document(path).header()


def unpack(path: Path) -> object:
    return gzip.decompress(path.read_bytes())


def corpus_against_gzip() -> None:
    paths = [
        path for path in sorted((corpus("vcmi") / "maps").rglob("*.h3m")) if not vc.check(path.read_bytes())
    ]
    ours, theirs = race(lambda: list(map(read, paths)), lambda: list(map(unpack, paths)), rounds=30)
    report(f"reading {len(paths)} real maps / gzip.decompress", ours, theirs, 5)
    paths.sort(key=lambda path: path.stat().st_size)
    for name, path in (("smallest", paths[0]), ("median", paths[len(paths) // 2]), ("largest", paths[-1])):
        ours, theirs = race(partial(read, path), partial(unpack, path), rounds=300)
        print(f"  {name}, {path.stat().st_size:,} bytes: {ours * 1e3:.2f} ms, {ours / theirs:.2f} times gzip")


def growth() -> None:
    """The body is tiles of 7 bytes, which pack about as well as real ones."""
    maps = []
    for size in (36, 252):
        body = bytes(random.Random(size).choices(range(4), k=size * size * 2 * 7))
        maps.append(h3m(victory(6, [3, 4, 0]), size=size, underground=1, body=body))
    small, large = race(*[lambda data=data: vc.Document(data).header() for data in maps], rounds=500)
    report("a map of 252 by 252 / one of 36 by 36", large, small, 1.5)


def bad_files() -> None:
    bomb = packed(bare_h3m(body=bytes(512 << 20)))
    nearly = bare_h3m(body=bytes(60 << 20))
    for name, data in (
        ("a .h3m that is cut off", h3m(body=bytes(1 << 20))[:-20]),
        ("a .h3m that unpacks to 512 MiB", bomb),
        ("a .h3c with that scenario", h3c(bare_h3m(), bare_h3m(), bare_h3m()).removesuffix(h3m()) + bomb),
        ("a .h3c of 12 scenarios of 60 MiB", h3c(*[bare_h3m()] * 12).replace(h3m(), packed(nearly))),
        ("a .vcmp that names 60 MiB 1,000 times", vcmp({"a.h3m": nearly}, ["a"] * 1000)),
        ("a .vcmp that names that .h3m 1,000 times", vcmp({"a.h3m": bomb}, ["a"] * 1000)),
        ("a .h3m of 65 MiB", bare_h3m(body=bytes(65 << 20))),
    ):
        start = time.process_time()
        codes = sorted({each.code for each in vc.check(data)})
        print(f"check of {name:45} {time.process_time() - start:5.2f} s  {', '.join(codes) or 'no finding'}")


if __name__ == "__main__":
    corpus_against_gzip()
    growth()
    bad_files()
