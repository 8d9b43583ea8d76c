"""Runs the named benchmarks, or all of them, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

available = {path.stem: path for path in sorted(Path(__file__).parent.glob("[!_]*.py"))}
if unknown := set(sys.argv[1:]) - set(available):
    sys.exit(f"no benchmark is called {', '.join(unknown)}; they are: {', '.join(available)}")
for name in sys.argv[1:] or available:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, available[name]], check=True)
