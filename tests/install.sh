#!/usr/bin/env bash
# Run by `make test-install`, from the repository's root.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git clone --quiet "$root" "$scratch/clone"
.venv/bin/python -m build --outdir "$scratch/dist" "$scratch/clone" >"$scratch/log" 2>&1 || { cat "$scratch/log"; exit 1; }
rm -rf "$scratch/clone"
cd "$scratch"
for source in dist/*.whl "git+file://$root"; do
    "$root/.venv/bin/python" -m venv --clear env
    env/bin/pip install --quiet --disable-pip-version-check --constraint "$root/constraints.txt" "$source"
    test "$(echo 4 1 2 4 1 3 | env/bin/rhograph books)" = "3 1 4 2"
    echo 4 3 4 1 1 2 | env/bin/python -m rhograph explain snowball -o page.html
    env/bin/rhograph resolve "$root/examples/staff.csv" -o staff.xlsx
    env/bin/rhograph summary staff.xlsx | grep "largest component *13"
    env/bin/rhograph solution books -o books.py
    env/bin/rhograph check books --time-limit 60 books.py
    ls env/lib/*/site-packages/rhograph/{py.typed,_kernels/tails.pyi}
done
