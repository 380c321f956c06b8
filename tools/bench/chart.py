"""Draws docs/images/speed.svg from the table "Against peers" in docs/performance.md."""

import math
import re
from html import escape
from pathlib import Path
from typing import NamedTuple

WIDTH, LEFT, RIGHT, TOP, ROW = 900, 360, 60, 60, 24
SPEEDS = (0.1, 1, 10, 100, 1000)
INK, FAINT, FASTER, SLOWER = "#24292f", "#d0d7de", "#2f81c4", "#d9822b"


class Result(NamedTuple):
    work: str
    peer: str
    speed: float


def read_results(manual: str) -> list[Result]:
    table = manual.split("## Against peers")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (.+?) \| (.+?) \| ([\d.]+)×", table, re.MULTILINE)
    return [Result(work.replace("`", ""), peer, float(speed)) for work, peer, speed in rows]


def x_of(speed: float) -> float:
    share = math.log(speed / SPEEDS[0]) / math.log(SPEEDS[-1] / SPEEDS[0])
    return round(LEFT + (WIDTH - LEFT - RIGHT) * share, 1)


def text(x: float, y: float, words: str, anchor: str = "start", weight: str = "normal") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" font-weight="{weight}">{escape(words)}</text>'


def bar(result: Result, y: int) -> list[str]:
    colour = FASTER if result.speed >= 1 else SLOWER
    left, right = sorted((x_of(1), x_of(result.speed)))
    return [
        text(LEFT - 10, y + 13, result.work, "end"),
        f'<rect x="{left}" y="{y}" width="{right - left:g}" height="17" fill="{colour}"/>',
        text(right + 6, y + 13, f"{result.speed:g}×"),
    ]


def chart(results: list[Result]) -> str:
    bars: list[str] = []
    y = TOP
    for peer in dict.fromkeys(result.peer for result in results):
        bars.append(text(LEFT - 10, y + 17, peer, "end", "bold"))
        y += ROW
        for result in results:
            if result.peer == peer:
                bars += bar(result, y)
                y += ROW
    scale = [text(LEFT, 22, "Times as fast as the peer. Orange is slower.")]
    for speed in SPEEDS:
        scale.append(f'<path d="M{x_of(speed)} {TOP}V{y}" stroke="{FAINT}"/>')
        scale.append(text(x_of(speed), TOP - 8, f"{speed}×", "middle"))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 12}" '
            f'viewBox="0 0 {WIDTH} {y + 12}" font-family="sans-serif" font-size="13" fill="{INK}">',
            '<rect width="100%" height="100%" fill="white"/>',
            *scale,
            *bars,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    docs = Path(__file__).resolve().parents[2] / "docs"
    manual = (docs / "performance.md").read_text(encoding="utf-8")
    (docs / "images" / "speed.svg").write_text(chart(read_results(manual)), encoding="utf-8")
