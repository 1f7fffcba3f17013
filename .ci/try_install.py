"""Installs a wheel into a new environment and races with it from another folder.

With --git, installs this repository's last commit with pip instead.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SCENARIO = """
track = "eight"
[[cars]]
name = "Ёж"
design = "dart"
[[turns]]
[turns."Ёж"]
speed = 4
"""


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = {**os.environ, "RACEBOARD_HOME": str(folder / "user"), "LANGUAGE": "en"}
        env.pop("VIRTUAL_ENV", None)

        def run(*command):
            done = subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE)
            return done.stdout.decode()

        scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        run("uv", "venv", "--quiet", "--seed", "--python", sys.executable, "env")
        if "--git" in sys.argv:
            run(scripts / "pip", "install", "--quiet", f"git+{PROJECT.as_uri()}")
        else:
            run("uv", "build", "--quiet", "--wheel", "--out-dir", folder, PROJECT)
            run("uv", "pip", "install", "--quiet", "--python", "env", *folder.glob("*.whl"))

        raceboard = scripts / "raceboard"
        (folder / "try.toml").write_text(SCENARIO, encoding="utf-8")
        turns = json.loads(run(raceboard, "run", "try.toml", "--json", "--save", "try.race"))
        assert turns["turns"][0]["cars"]["Ёж"]["speed"] == 4
        run(raceboard, "export", "try.race", "--image", "t.png", "--post", "t.txt", "--lang", "ru")
        assert (folder / "t.png").read_bytes().startswith(b"\x89PNG")
        assert "ход" in (folder / "t.txt").read_text(encoding="utf-8").lower()
        run(raceboard, "new-track", "mine")
        run(raceboard, "check", *(folder / "mine").glob("*.tmx"))
    print("The installed raceboard runs a race, with its art, tracks and translations.")


if __name__ == "__main__":
    main()
