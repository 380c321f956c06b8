"""Walkability grids, paths, movement and level checks for 2D games.

Arrays are rows by columns. Positions are pixels, (x, y) from the top-left, under tile movement too.
Threads may share any object. Bad input raises `Error`.
"""

from ._body import Body
from ._capi import version as _version
from ._check import Finding, Report, check
from ._crowd import Crowd
from ._error import Error, Problem
from ._map import Map, load
from ._mover import Mover
from ._paths import Field, Flow, Path
from ._pixels import Pixels, Shape
from ._player import Events, Player, play
from ._results import Gate, Hit, Link, Motion, Rect, Travel
from ._values import Place, Point

__version__: str = _version().decode()

__all__ = [
    "Body",
    "Crowd",
    "Error",
    "Events",
    "Field",
    "Finding",
    "Flow",
    "Gate",
    "Hit",
    "Link",
    "Map",
    "Motion",
    "Mover",
    "Path",
    "Pixels",
    "Place",
    "Player",
    "Point",
    "Problem",
    "Rect",
    "Report",
    "Shape",
    "Travel",
    "check",
    "load",
    "play",
]
