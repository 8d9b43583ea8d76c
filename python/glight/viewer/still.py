"""The outputs that stand for a live picture in a saved notebook.

JupyterLab prefers a widget to any picture in the same output, even when the widget's kernel is
gone. So the picture and its caption are outputs of their own, which follow the widget's, and
style rules show either the widget or them.
"""

from __future__ import annotations

import base64
from typing import Any

import numpy as np
from IPython.display import DisplayHandle
from numpy.typing import ArrayLike

from glight.frame import image_of, png_of

Bundle = dict[str, Any]

_MOST_BYTES = 200_000

# It is saved with the notebook, since viewer.css comes only from a kernel.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * + * .glight-still):has(> .lm-Panel)"
    ":not(:has(.glight-live)){display:none}</style>"
)
_NOTE = '<small style="opacity:.7">A still picture. Run this cell to make it live.</small>'


def picture_bundle(pixels: ArrayLike, text: str) -> Bundle:
    png, scale = png_of(pixels), 1
    while len(png) > _MOST_BYTES:
        scale += 1
        png = png_of(np.asarray(image_of(pixels).reduce(scale)))
    return {"image/png": base64.b64encode(png).decode(), "text/plain": text}


def _caption_bundle(caption: str) -> Bundle:
    return {"text/html": f'<div class="glight-still">{_HIDE_DEAD_WIDGET}{caption}{_NOTE}</div>'}


class Outputs:
    """One showing of a live picture."""

    def __init__(self, widget: Bundle, metadata: Bundle, picture: Bundle, caption: str) -> None:
        self._widget, self._metadata = widget, metadata
        self._shown = [widget | {"text/plain": ""}, picture, _caption_bundle(caption)]
        self._handles = [DisplayHandle() for _ in self._shown]
        self._is_merged = False
        for handle, bundle in zip(self._handles, self._shown, strict=True):
            handle.display(bundle, metadata=metadata, raw=True)

    def update(self, picture: Bundle, caption: str) -> None:
        if not self._is_merged:  # or the widget would be built again
            self._replace([self._shown[0], picture, _caption_bundle(caption)])

    def merge(self) -> None:
        """Makes the picture the widget's fallback, where the style rules do not apply."""
        if not self._is_merged:
            self._is_merged = True
            self._replace([self._widget | self._shown[1], {"text/plain": ""}, {"text/plain": ""}])

    def _replace(self, bundles: list[Bundle]) -> None:
        for handle, old, new in zip(self._handles, self._shown, bundles, strict=True):
            if new != old:
                handle.update(new, metadata=self._metadata, raw=True)
        self._shown = bundles
