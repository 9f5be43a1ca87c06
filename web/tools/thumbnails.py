"""Cuts the first page's pictures out of the manual's: `python tools/thumbnails.py`, with Pillow 11.3 or newer.

They count toward the first load, so they are small, and AVIF, which no browser can write.
"""

from pathlib import Path

from PIL import Image

WEB = Path(__file__).resolve().parents[1]
DOOR, CHIP = (416, 234), (144, 108)
# The manual's picture; the left, top and width to cut from it; and the size to give that. All in pixels.
CUTS = {
    "rider": ("lesson-race", 225, 180, 520, DOOR),
    "instructor": ("editor", 245, 180, 710, DOOR),
    "engineer": ("script", 170, 95, 950, DOOR),
    "researcher": ("lidar", 270, 150, 420, DOOR),
    "motorcycle": ("motorcycle", 310, 220, 330, CHIP),
    "town": ("town", 220, 40, 600, CHIP),
    "moon": ("moon", 340, 170, 480, CHIP),
}

for name, (source, left, top, width, size) in CUTS.items():
    box = (left, top, left + width, top + width * size[1] // size[0])
    with Image.open(WEB.parent / "docs" / "images" / f"{source}.jpg") as picture:
        small = picture.resize(size, Image.Resampling.LANCZOS, box)
    small.save(WEB / "src" / "start" / "pictures" / f"{name}.avif", quality=42, speed=2)
