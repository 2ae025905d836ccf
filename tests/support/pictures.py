"""The charts that the docs show. Run this file to draw them again."""

from pathlib import Path

import trampel

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
CHARTS = ["elefant-trampeln", "quadriga-trampeln", "quadriga-rollen", "quadriga-zug"]


def pictures():
    return {
        FOLDER / f"{name}.{lang}.svg": trampel.load(name, lang=lang).render("svg").data
        for name in CHARTS
        for lang in ("de", "en")
    }


if __name__ == "__main__":
    for path, data in pictures().items():
        path.write_bytes(data)
