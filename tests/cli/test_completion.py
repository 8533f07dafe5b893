import os
import shutil
import subprocess
import sys

import pytest

# Loads the script that the program shows, and calls its function as Tab does.
# The ":" keeps bash from replacing itself with the program, which finds the shell among its parents.
PRESS_TAB = """
eval "$(sheetkit --show-completion; :)"
read -ra registered < <(complete -p sheetkit)
COMP_WORDS=(sheetkit "$@")
COMP_CWORD=$#
"${registered[-2]}" sheetkit
echo "${COMPREPLY[@]}"
"""


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (["sc"], ["scan", "score"]),
        (["layout", "preview", "--w"], ["--watch", "--width"]),
        # With nothing offered, bash completes a file's name.
        (["scan", "pho"], []),
    ],
)
def test_tab_completes_in_bash(tmp_path, typed, offered):
    program = tmp_path / "sheetkit"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m sheetkit "$@"\n')
    program.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-c", PRESS_TAB, "bash", *typed], env=environment, capture_output=True, text=True
    )
    assert (done.stdout.split(), done.stderr) == (offered, "")
