"""Finds whose notebook is whose, in a folder or in a zip from Canvas or Moodle."""

from __future__ import annotations

import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from glight.grading.limits import MEGABYTE, NOTEBOOK_BYTES, GradingError
from glight.grading.notebooks import Cell, read_cells

Open = Callable[[str], IO[bytes]]

# NAME[_LATE]_USER_ATTACHMENT_FILE, or USER_text.html or USER_link.html. USER may be anonymous.
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5})|(?P<name>.+?)_(?:LATE_)?(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_.+|text\.html|link\.html)",
    re.DOTALL,
)
# NAME_PARTICIPANT_assignsubmission_PLUGIN, as a folder or as the start of a file's name.
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_")
_MOST_NOTEBOOKS = 10  # of one student


@dataclass
class Submission:
    student: str
    files: list[str] = field(default_factory=list)
    canvas_id: str = ""
    moodle_id: str = ""


class Submissions:
    """`students` is sorted by name. `ignored` lists the files that are nobody's notebook."""

    def __init__(self, names: list[str], open_file: Open, is_zip: bool) -> None:
        self._open = open_file
        self.ignored: list[str] = []
        names = sorted(name for name in names if not _is_litter(name))
        from_canvas = _are_from_canvas(names)
        found: dict[str, Submission] = {}
        for name in names:
            path = PurePosixPath(name)
            canvas = _CANVAS.fullmatch(path.name)
            canvas_id = (canvas and canvas["id"]) or ""
            if moodle := _MOODLE.search(name):
                identity = moodle["id"]
                submission = Submission(moodle["name"], moodle_id=identity)
            elif canvas and is_zip and from_canvas:
                identity = canvas_id or canvas["anonymous"]
                submission = Submission(canvas["name"] or identity, canvas_id=canvas_id)
            elif self._looks_like_notebook(name):
                identity = name
                submission = Submission(_stem(path), canvas_id=canvas_id if from_canvas else "")
            else:
                self.ignored.append(name)
                continue
            found.setdefault(identity, submission).files.append(name)
        self.students = sorted(_tell_apart(found), key=lambda submission: submission.student)

    def read(self, submission: Submission) -> dict[str, list[Cell]]:
        """A student's notebooks by file name. If there are none, a ValueError gives the reason."""
        notebooks, reasons = {}, []
        files = submission.files
        for name in list(filter(self._looks_like_notebook, files))[:_MOST_NOTEBOOKS] or files[:1]:
            try:
                notebooks[_printable(name)] = read_cells(self._bytes(name))
            except ValueError as error:
                reasons.append(f"{_printable(PurePosixPath(name).name)} cannot be read: {error}.")
        if not notebooks:
            raise ValueError(" ".join(reasons))
        return notebooks

    def _bytes(self, name: str, most: int = NOTEBOOK_BYTES + 1) -> bytes:
        try:
            with self._open(name) as file:
                data = file.read(most)
        except Exception as error:  # a damaged or encrypted zip raises many kinds
            raise ValueError(getattr(error, "strerror", None) or str(error)) from None
        if len(data) > NOTEBOOK_BYTES:
            raise ValueError(f"it is larger than {NOTEBOOK_BYTES // MEGABYTE} MB")
        return data

    def _looks_like_notebook(self, name: str) -> bool:
        try:
            return ".ipynb" in PurePosixPath(name).name.lower() or bool(
                re.match(rb'\W*\{\s*"(cells|nbformat|metadata)"', self._bytes(name, 100))
            )
        except ValueError:
            return False


@contextmanager
def open_submissions(path: Path, exclude: list[Path]) -> Iterator[Submissions]:
    """`exclude` is what lies in a folder without having been handed in."""
    if path.is_dir():
        root, excluded = path.resolve(), {other.resolve() for other in exclude}
        names = []
        for folder, folders, files in os.walk(root):
            folders[:] = [name for name in folders if Path(folder, name) not in excluded]
            paths = (Path(folder, name) for name in files)
            names += [str(file.relative_to(root)) for file in paths if file not in excluded]
        yield Submissions(names, lambda name: _open_file(root / name), is_zip=False)
    elif zipfile.is_zipfile(path):
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile as error:
            raise GradingError(f"{path} is damaged: {error}") from None
        with archive:
            members = {_member_name(m): m for m in archive.infolist() if not m.is_dir()}
            yield Submissions([*members], lambda name: archive.open(members[name]), is_zip=True)
    elif path.is_file() and path.suffix.lower() != ".zip":
        yield Submissions([path.name], lambda name: path.open("rb"), is_zip=False)
    else:
        raise GradingError(f"{path} is not a folder or a readable zip")


def _are_from_canvas(names: list[str]) -> bool:
    """Names such as cs101_2030_1_NAME fit the pattern too, and must not become one student."""
    matches = [match for name in names if (match := _CANVAS.fullmatch(PurePosixPath(name).name))]
    uploads = [match.group("id", "anonymous", "attachment") for match in matches]
    users = {match["id"] or match["anonymous"] for match in matches}
    notebooks = sum(match.string.endswith(".ipynb") for match in matches)
    return (
        len(matches) > len(names) / 2  # a file or two may have been added
        and len(set(uploads)) == len(uploads)
        and notebooks <= 2 * len(users) + 1
    )


def _open_file(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():  # a link could lead to the solution
        raise OSError("it is a link or a device, not a file")
    return path.open("rb")


def _member_name(member: zipfile.ZipInfo) -> str:
    """Canvas and macOS write names in UTF-8 without the flag that says so."""
    try:
        return member.filename.encode("cp437").decode().replace("\\", "/")
    except UnicodeError:
        return member.filename.replace("\\", "/")


def _is_litter(name: str) -> bool:
    *folders, file = PurePosixPath(name).parts or [""]
    if any(
        folder == "__MACOSX" or (folder.startswith(".") and folder != "..") for folder in folders
    ):
        return True
    hidden = file.startswith(".") and not file.lower().endswith(".ipynb")
    return hidden or file.startswith(("._", ".~")) or file in ("Thumbs.db", "desktop.ini")


def _stem(path: PurePosixPath) -> str:
    """Browsers add endings of their own, as in lab.ipynb.txt."""
    return re.sub(r"(?i)(\.ipynb)+$", "", path.stem) or path.name


def _printable(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)


def _tell_apart(found: dict[str, Submission]) -> Iterator[Submission]:
    """Two students of one name get their ids, and two files of one name their paths."""
    for submission in found.values():
        submission.student = _printable(submission.student)
    counts = Counter(submission.student for submission in found.values())
    taken: set[str] = set()
    for identity, submission in found.items():
        if counts[submission.student] > 1:
            by_path = identity in submission.files
            longer = (
                identity.removesuffix(".ipynb") if by_path else f"{submission.student} ({identity})"
            )
            submission.student = _printable(longer)
        while submission.student in taken:
            submission.student += "+"
        taken.add(submission.student)
        yield submission
