"""Runs `tsc --checkJs` on all JavaScript but the files that biome.json leaves out.

tsc checks whatever a checked file imports, even if it is excluded. So it reads them all, and the errors in
those files are dropped here.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

root = Path(__file__).resolve().parents[1]
patterns = json.loads((root / "biome.json").read_text(encoding="utf-8"))["files"]["includes"]
unchecked = tuple(f"{pattern[1:]}(" for pattern in patterns if pattern.startswith("!"))

command = [root / "node_modules" / ".bin" / "tsc", "--pretty", "false"]
tsc = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
# An error's further lines are indented.
errors = re.findall(r"^\S.*(?:\n[ \t].*)*", tsc.stdout, re.MULTILINE)
if kept := [error for error in errors if not error.startswith(unchecked)]:
    sys.exit("\n".join(kept))
if tsc.returncode and not errors:
    sys.exit(f"tsc stopped with status {tsc.returncode}.")
print("tsc finds no error in the JavaScript that is checked.")
