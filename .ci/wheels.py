"""wheels.py [PYPROJECT]: checks that installing needs no compiler, on any supported system and Python."""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
CLASSIFIER = "Programming Language :: Python :: 3."

pyproject = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1] / "pyproject.toml"
project = tomllib.loads(pyproject.read_text(encoding="utf-8"))["project"]
pythons = [line.split()[-1] for line in project["classifiers"] if line.startswith(CLASSIFIER)]
if not pythons:
    sys.exit(f"{pyproject} names no version of Python among its classifiers.")

resolve = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--only-binary", ":all:"]
failed = False
for python, platform in product(pythons, PLATFORMS):
    target = ["--python", sys.executable, "--python-version", python, "--python-platform", platform]
    wanted = "\n".join(project["dependencies"])
    done = subprocess.run([*resolve, *target], input=wanted, capture_output=True, encoding="utf-8")
    if done.returncode:
        failed = True
        print(f"Python {python} on {platform}:\n{done.stderr}", file=sys.stderr)
if failed:
    sys.exit(1)
print(f"Every dependency has a wheel for Python {', '.join(pythons)} on {len(PLATFORMS)} platforms.")
