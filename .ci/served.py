"""served.py PROGRAM FOLDER: checks that `PROGRAM serve` gives every file of FOLDER, and the art."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

program, folder = sys.argv[1], Path(sys.argv[2])
files = {f"static/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*.*")}
files[""] = folder / "index.html"
fetch = build_opener(ProxyHandler({})).open

with (
    TemporaryDirectory() as data,
    subprocess.Popen([program, "serve", "--port", "0", "--data", data], stdout=subprocess.PIPE) as server,
):
    try:
        url = re.search(r"http://\S+", server.stdout.readline().decode())[0]
        for address, path in files.items():
            assert fetch(url + address, timeout=60).read() == path.read_bytes(), f"/{address} differs"
        for address in ("api/art/fonts/Roboto.ttf", "api/art/elements/gold.svg", "api/print/layouts"):
            assert fetch(url + address, timeout=60).read(), f"/{address} is empty"
    finally:
        server.terminate()
print(f"The wheel serves all {len(files) - 1} static files.")
