"""Speaks to a live widget as viewer.js does, with no browser."""

import io

import numpy as np
from PIL import Image


class Browser:
    def __init__(self, widget):
        self.widget, self.replies, self.pictures = widget, [], {}
        widget.send = self._receive
        self.layout = self.ask(first=True, rest=True)["layout"]

    def _receive(self, reply, buffers):
        self.replies.append(reply)
        for pane, encoded in zip(reply["panes"], buffers, strict=True):
            self.pictures[pane] = Image.open(io.BytesIO(encoded))

    def ask(self, *events, **flags):
        self.widget._handle_custom_msg({"sender": "test", "events": list(events), **flags}, [])
        return self.replies[-1]

    def act(self, type, **fields):
        return self.ask({"type": type, **fields}, fresh=True)

    def at_rest(self, pane=0):
        self.ask(rest=True)
        return np.asarray(self.pictures[pane])


def stroke(key):
    return [{"type": "key", "key": key, "down": down, "modifiers": []} for down in (True, False)]
