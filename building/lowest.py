"""Print each dependency at the lowest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

for requirement in tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["dependencies"]:
    print(requirement.replace(">=", "=="))
