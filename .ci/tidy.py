"""Runs clang-tidy on the units that hold the files, unless they have already passed just as they are now.

usage: tidy.py lint|analyze BUILD_FOLDER FILE...

`lint` runs the checks of .clang-tidy, and `analyze` runs the static analyzer instead.

A unit is what the build compiles at once: a library's sources, or a single file.

A pass is remembered under a hash of all that could change it: clang-tidy, this script, the unit's flags, the
bytes of every file that it includes, and each .clang-tidy above those. Includes are scanned afresh on every
run. No time stamp counts, nor where the checkout is.
"""

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "redoubt" / "tidy"
JOBS = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))
TIDY = "clang-tidy-22"
MODES = {
    "lint": [],
    "analyze": ["--checks=-*,clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*"],
}
HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}  # They save clang about a twentieth of its time.


def digest(path):
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest() if path.is_file() else "none"


first_digest = functools.cache(digest)
resolve = functools.cache(lambda name: Path(name).resolve())


def scan_includes(entries):
    """Maps each unit to the files that it reads. One that cannot be scanned is left out."""
    with tempfile.NamedTemporaryFile("w") as database:
        # clang-tidy defines this macro, and a header may include others when it is set.
        json.dump([{**entry, "command": entry["command"] + " -D__clang_analyzer__"} for entry in entries], database)
        database.flush()
        command = ["clang-scan-deps-22", "-format=experimental-full", "-j", str(JOBS)]
        scan = subprocess.run([*command, f"-compilation-database={database.name}"], capture_output=True, check=False)
    if not scan.stdout:
        sys.exit(f"clang-scan-deps failed: {scan.stderr.decode()}")
    includes = {}
    for unit in json.loads(scan.stdout)["translation-units"]:
        for command in unit["commands"]:
            includes.setdefault(resolve(command["input-file"]), set()).update(map(resolve, command["file-deps"]))
    return includes


def sources_of(unit):
    if unit.suffix != ".cxx":
        return [unit]
    return [resolve(name) for name in re.findall(r'^#include "(.+)"$', unit.read_text(), re.MULTILINE)]


def settings_for(source):
    return next(folder / ".clang-tidy" for folder in source.parents if (folder / ".clang-tidy").exists())


def inputs_of(includes):
    """Every file whose bytes decide the verdict on a unit with these includes."""
    folders = {folder for path in includes if ROOT in path.parents for folder in path.parents}
    settings = {folder / ".clang-tidy" for folder in folders if folder.is_relative_to(ROOT)}
    return includes | settings | {resolve(__file__), resolve(shutil.which(TIDY))}


def pass_file(mode, entries, inputs):
    lines = [mode] + [entry["command"] for entry in entries] + [f"{path} {first_digest(path)}" for path in inputs]
    portable = sorted(line.replace(str(ROOT), "") for line in lines)
    return PASSES / hashlib.sha256("\n".join(portable).encode()).hexdigest()


def check(mode, build, unit, inputs, remembered):
    first, *others = sources_of(unit)
    # Left alone, clang-tidy would look for settings beside the unit, in the build folder.
    command = [TIDY, "-p", build, "--quiet", f"--config-file={settings_for(first)}", *MODES[mode], unit]
    command.append("--extra-arg=-Wno-unknown-warning-option")  # The flags are g++'s.
    command.append("--extra-arg=-Werror")
    # The compilers check format strings. Here the analyzer would walk through fmt's checker at every call.
    command.append("--extra-arg=-DFMT_CONSTEVAL=")
    began = time.monotonic()
    tidy = subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | HUGE_PAGES)
    # An inherited .clang-tidy that does not parse is only complained about.
    passed = tidy.returncode == 0 and "Error parsing" not in tidy.stderr
    report = "" if passed else f" failed\n{tidy.stdout}{tidy.stderr}"
    name = os.path.relpath(first.parent if others else first)
    print(f"clang-tidy: {name} ({time.monotonic() - began:.0f} s){report}", flush=True)
    # A file that was edited in the meantime may not be the one that passed.
    if passed and remembered and all(digest(path) == first_digest(path) for path in inputs):
        remembered.touch()
    return passed


def main(mode, build, *names):
    wanted = set(map(resolve, names))
    entries = {}
    for entry in json.loads(Path(build, "compile_commands.json").read_text()):
        if wanted.intersection(sources_of(unit := resolve(entry["file"]))):
            entries.setdefault(unit, []).append(entry)
    if strays := wanted.difference(*map(sources_of, entries)):
        sys.exit(f"clang-tidy: no target builds {', '.join(sorted(map(os.path.relpath, strays)))}")

    PASSES.mkdir(parents=True, exist_ok=True)
    includes = scan_includes([entry for found in entries.values() for entry in found])
    pending = []
    for unit, found in entries.items():
        inputs = inputs_of(includes[unit]) if unit in includes else set()
        remembered = pass_file(mode, found, inputs) if inputs else None
        if not (remembered and remembered.exists()):
            pending.append((unit, inputs, remembered))

    # The longest go first, so that no core is left alone with one at the end.
    pending.sort(key=lambda job: -len(job[1]))
    with ThreadPoolExecutor(JOBS) as pool:
        verdicts = list(pool.map(lambda job: check(mode, build, *job), pending))
    unchanged = len(entries) - len(pending)
    print(f"clang-tidy: {len(pending)} checked, {verdicts.count(False)} failed, {unchanged} unchanged")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
