#!/usr/bin/env bash
# Run by `make test-install`, from the repository's root.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

try() {  # a Python, what to install, and the PATH to do it with
    "$1" -m venv --clear env
    PATH=$3 env/bin/pip install --quiet --disable-pip-version-check --no-compile "$2"
    test "$(echo 4 1 2 4 1 3 | env/bin/rhograph books)" = "3 1 4 2"
    echo 4 3 4 1 1 2 | env/bin/python -m rhograph explain snowball -o page.html
    env/bin/rhograph resolve "$root/examples/staff.csv" --add path -o staff.xlsx
    env/bin/rhograph summary staff.xlsx | grep "largest component *13"
    env/bin/rhograph tree staff.xlsx -o tree.html
    env/bin/rhograph solution books -o books.py
    env/bin/rhograph check books --input "$root/examples/books.txt" books.py
    ls env/lib/*/site-packages/rhograph/{py.typed,_kernels/tails.pyi,_kernels/tails.abi3.so}
}

# The last commit, with no compiler on the PATH.
mkdir tools
ln -s "$(command -v git)" tools/git
try "$root/.venv/bin/python" "git+file://$root" "$scratch/tools"

# The wheel that was built against Python 3.11, on the newest Python.
micromamba create -q -y -p "$scratch/newest" -c conda-forge python
newest/bin/python --version
try newest/bin/python "$(ls "$root"/dist/*manylinux*_"$(uname -m)".whl)" "$scratch/tools"
env/bin/pip install --quiet --disable-pip-version-check pytest hypothesis
env/bin/python -m pytest -q -p no:cacheprovider "$root/tests/engine/test_trees.py" -k "not by_every_route and not shapes"
