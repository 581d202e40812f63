"""Runs the commands of the sharded CI recipes in docs/ci.md, in repositories with and without known failures.

usage: recipes_test.py REDOUBT
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import yaml

PROGRAM_FOLDER = Path(sys.argv.pop(1)).resolve().parent
PAGE = Path(__file__).resolve().parents[2] / "docs" / "ci.md"
GITHUB, GITLAB = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", PAGE.read_text(), re.DOTALL)[:2])
SHARDS = 4


def github_script(job: str) -> str:
    script = "\n".join(step.get("run", "") for step in GITHUB["jobs"][job]["steps"])
    return script.replace("${{ matrix.shard }}", "$CI_NODE_INDEX").replace("${{ strategy.job-total }}", str(SHARDS))


def gitlab_script(job: str) -> str:
    return "\n".join(GITLAB[job]["script"])


def run(script: str, folder: str, shard: int = 0) -> int:
    path = f"{PROGRAM_FOLDER}:{os.environ['PATH']}"
    variables = {"PATH": path, "CI_NODE_INDEX": str(shard), "CI_NODE_TOTAL": str(SHARDS)}
    return subprocess.run(["sh", "-ec", script], cwd=folder, env=variables, check=False).returncode


class Recipes(unittest.TestCase):
    def expect_verdict(self, setup: str, exit_code: int) -> None:
        for script_of in (github_script, gitlab_script):
            with self.subTest(script_of.__name__), tempfile.TemporaryDirectory() as folder:
                self.assertEqual(run(f"redoubt run meadow --ticks 60 --record replays/a.replay; {setup}", folder), 0)
                for shard in range(1, SHARDS + 1):
                    self.assertIn(run(script_of("shard"), folder, shard), (0, exit_code))
                self.assertEqual(run(script_of("report"), folder), exit_code)

    def test_passes_without_a_list(self) -> None:
        self.expect_verdict("", 0)

    def test_fails_on_a_bad_replay(self) -> None:
        self.expect_verdict("echo junk >replays/b.replay", 1)

    def test_reads_the_list(self) -> None:
        self.expect_verdict("echo junk >replays/b.replay; echo 'b.replay | unreadable' >replays/known.txt", 0)


if __name__ == "__main__":
    unittest.main()
