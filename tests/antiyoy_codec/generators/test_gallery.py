import re

from docs import gallery


def test_the_script_draws_every_picture_of_the_pages(tmp_path):
    pages = "".join(page.read_text(encoding="utf-8") for page in gallery.DOCS.glob("generators*.md"))
    gallery.main(tmp_path)
    shown = set(re.findall(r"\(images/(.+?)\)", pages))
    assert {path.name for path in tmp_path.iterdir()} == shown - {"terrain-tiled.png"}
