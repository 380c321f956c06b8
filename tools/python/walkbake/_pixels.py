"""Arrays, pygame's masks and surfaces, and Pillow's images, as masks and shapes."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _capi as capi
from ._error import Error
from ._values import Place, numbers, pixel, refusal, size_of, whole


class _OfPygame(Protocol):
    def get_size(self) -> tuple[int, int]:
        ...


class _OfPillow(Protocol):
    def getbands(self) -> tuple[str, ...]:
        ...


Pixels = Union[ArrayLike, _OfPygame, _OfPillow]
"""A 2D array in which nonzero is solid, a pygame Mask or Surface, or a Pillow image."""

Shape = Union[Sequence[int], str, Pixels]
"""(width, height), text such as "ellipse:24x16" or "12x8@6,7", or the solid pixels of a sprite."""

Mode = Literal["alpha", "dark", "light"]
BODY_SIDE = 4096
_WRITTEN = re.compile(r"(ellipse:|capsule:)?([0-9]{1,9})x([0-9]{1,9})(?:@(-?[0-9]{1,9}),(-?[0-9]{1,9}))?")


def _is_a(value: object, module: str, name: str) -> bool:
    # Whoever holds such an object has imported its module.
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _rgba_of_pillow(image: Any) -> NDArray[np.uint8]:
    if image.mode == "F":
        raise Error("an image of floats has no black and white; give an array, such as np.asarray(image) < 0.5")
    if not image.mode.startswith("I"):
        return np.asarray(image.convert("RGBA"))
    # Greys of 16 bits, which Pillow's own conversion clips at 255.
    greys = np.asarray(image)
    rgba = np.repeat((greys.clip(0, 65535) >> 8).astype(np.uint8)[..., None], 4, axis=2)
    rgba[..., 3] = np.where(greys == image.info.get("transparency", -1), 0, 255)
    return rgba


def _rgba_of(image: Any) -> NDArray[np.uint8] | None:
    if _is_a(image, "PIL.Image", "Image"):
        return _rgba_of_pillow(image)
    if _is_a(image, "pygame", "Surface"):
        module = sys.modules["pygame.image"]
        to_bytes = getattr(module, "tobytes", None) or module.tostring  # Renamed in pygame 2.1.3.
        return np.frombuffer(to_bytes(image, "RGBA"), np.uint8).reshape(image.get_height(), image.get_width(), 4)
    return None


def solid_of(
    source: Any, mode: Mode | None = None, tolerance: int | None = None, threshold: int = 128
) -> NDArray[np.bool_]:
    """The rules are those of the program's --solid, --tolerance and --threshold."""
    if mode not in (None, "alpha", "dark", "light"):
        raise refusal("mode", '"alpha", "dark" or "light"', mode)
    if threshold != 128 and mode in (None, "alpha"):
        raise Error('threshold changes nothing without mode="dark" or mode="light"')
    if isinstance(source, (str, os.PathLike)):
        raise Error(f'"{source}" is no array of what is solid; load() reads a file')
    rgba = _rgba_of(source)
    if rgba is None:
        if mode is not None or tolerance is not None:
            raise Error("mode and tolerance are for images; in an array or a mask, whatever is nonzero is solid")
        if _is_a(source, "pygame.mask", "Mask"):
            return solid_of(source.to_surface(unsetcolor=(0, 0, 0, 0)), "alpha")
        array = numbers("what is solid", source)
        if array.ndim != 2:
            raise Error(f"an array of what is solid must have rows and columns, but has the shape {array.shape}")
        if array.dtype.kind == "f" and np.isnan(array).any():
            raise Error("an array of what is solid holds NaN; say which it means, as with np.nan_to_num(array, nan=1)")
        return array.astype(np.bool_)

    if tolerance is None:
        # A game that collides by pygame.mask.from_surface must meet the same walls here.
        tolerance = 127 if _is_a(source, "pygame", "Surface") else 0
    solid: NDArray[np.bool_] = rgba[..., 3] > whole("tolerance", tolerance, 0, 255)
    if mode in ("dark", "light"):
        luma = (np.einsum("yxc,c->yx", rgba[..., :3], np.array([299, 587, 114], np.int32)) + 500) // 1000
        solid &= (luma < whole("threshold", threshold, 0, 256)) == (mode == "dark")
    if mode is None and solid.size > 0 and solid.all():
        raise Error(
            "every pixel comes out solid, because the art is opaque; say which pixels count with "
            'mode="dark" or mode="light", or keep it so with mode="alpha"'
        )
    return solid


def mask_of(solid: NDArray[np.bool_]) -> capi.Handle:
    height, width = solid.shape
    if not (1 <= width <= 65535 and 1 <= height <= 65535 and solid.size <= 1 << 30):
        code = "too_large" if solid.size > 0 else "invalid_argument"
        raise Error(f"{width}x{height} pixels is outside the limits of 1 to 65535 a side and 2**30 in all", code)
    rows = np.ascontiguousarray(solid)
    mask: capi.Handle = capi.mask_create(rows.ctypes.data, rows.size, width, height, 1, width, 0)
    return mask


def array_of(mask: capi.Handle) -> NDArray[np.bool_]:
    solid = np.empty(capi.mask_size(mask)[::-1], np.bool_)
    capi.mask_pixels(mask, solid.size, solid.ctypes.data)
    return solid


class MadeShape(NamedTuple):
    handle: capi.Handle
    written: str  #: As a trace writes it.


def is_written_shape(name: str) -> bool:
    return _WRITTEN.fullmatch(name) is not None


def _sprite(source: Any) -> MadeShape:
    # A sprite may well be opaque.
    solid = solid_of(source, "alpha" if _rgba_of(source) is not None else None)
    size_of("a shape", solid.shape[::-1], BODY_SIDE)
    if not solid.any():
        raise Error("a shape must have a solid pixel")
    rows = np.pad(np.where(solid, ord("#"), ord(".")).astype(np.uint8), ((0, 0), (0, 1)), constant_values=ord("/"))
    return MadeShape(capi.shape_of_mask(mask_of(solid)), "pixels:" + rows.tobytes()[:-1].decode())


def make_shape(shape: Any, anchor: Place | None = None) -> MadeShape:
    if isinstance(shape, str):
        parts = _WRITTEN.fullmatch(shape)
        if parts is None:
            raise Error(f'"{shape}" is no shape; write 24x32, ellipse:24x16 or 12x8@6,7')
        size = size_of("a shape", (int(parts[2]), int(parts[3])), BODY_SIDE)
        make = {"ellipse:": capi.shape_ellipse, "capsule:": capi.shape_capsule}.get(parts[1], capi.shape_box)
        made = MadeShape(make(*size), shape.partition("@")[0])
        if parts[4] and anchor is None:
            anchor = int(parts[4]), int(parts[5])
    elif hasattr(shape, "__len__") and numbers("a shape", shape).ndim < 2:
        size = size_of("a shape", shape, BODY_SIDE)
        made = MadeShape(capi.shape_box(*size), "%dx%d" % size)
    else:
        made = _sprite(shape)
    if anchor is None:
        return made
    at = pixel(anchor)
    capi.shape_set_anchor(made.handle, *at)
    return MadeShape(made.handle, made.written + "@%d,%d" % at)
