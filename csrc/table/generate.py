"""Turns the table into C and into type stubs."""

from pathlib import Path


def generate(c_folder, stub_folder):
    c_folder.mkdir(parents=True, exist_ok=True)
    rows = Path(__file__).with_name("constants.txt").read_text().splitlines()[1:]
    (c_folder / "constants.h").write_text("".join(f"#define {row}\n" for row in rows))
