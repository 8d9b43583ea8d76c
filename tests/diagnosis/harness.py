"""Edits a correct program, runs it and diagnoses its frame."""

import re
from typing import NamedTuple

import glight
from diagnosis.scenes import PRELUDE, SCENES


class Case(NamedTuple):
    """`edits` maps old text to new. `ids` are all the findings; `line` is text on the first's."""

    scene: str
    edits: dict
    ids: str = ""
    line: str = ""
    frames: int = 1

    @property
    def source(self):
        source = PRELUDE + SCENES.get(self.scene, self.scene)
        for old, new in self.edits.items():
            assert old in source, old
            indent = re.search(r"( *)[^\n]*?" + re.escape(old), source)[1]
            source = source.replace(old, new.replace("\n", "\n" + indent) or "pass", 1)
        return source

    def frame(self, size=(200, 200), **options):
        program = {}
        exec(compile(self.source, "lab.py", "exec"), program)

        def draw():
            program["init"]()
            for _ in range(self.frames):
                program["display"]()

        return glight.render(draw, size=size, **options)

    def check(self):
        findings = self.frame().diagnose()
        assert findings.ids == self.ids.split(), findings
        if findings:
            assert findings[0].file == "lab.py"
            assert self.line in self.source.splitlines()[findings[0].line - 1], findings
            assert re.search(r"\b(gl[A-Z]|glu[A-Zt]|GL_)", findings[0].message)
