#!/usr/bin/env bash
# Run by `make wheels`, on Linux: the sdist, and from it a wheel for each platform, or for those named.
set -euo pipefail
bin=$PWD/.venv/bin pythons=$PWD/build/pythons dist=$PWD/dist
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
quietly() { "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log"; exit 1; }; }

# For their headers. The other four platforms agree in all that the stable ABI sees: 64-bit longs, little-endian.
for system in linux-64 win-64; do
    test -d "$pythons/$system" ||
        quietly micromamba create -y -p "$pythons/$system" --platform "$system" -c conda-forge python=3.11
done
rm -rf "$dist"
quietly "$bin/python" -m build --sdist --no-isolation --outdir "$dist"
tar -xzf "$dist"/*.tar.gz -C "$scratch"
for platform in ${*:-$(cd building && "$bin/python" -c 'import toolchain; print(*toolchain.TARGETS)')}; do
    home=$pythons/linux-64
    if [ "$platform" = win_amd64 ]; then home=$pythons/win-64; fi
    rm -rf "$scratch"/rhograph-*/build/lib*
    RHOGRAPH_PLATFORM=$platform RHOGRAPH_PYTHON_HOME=$home \
        quietly "$bin/python" -m build --wheel --no-isolation --outdir "$dist" "$scratch"/rhograph-*/
    if [[ $platform = manylinux* ]]; then  # it names the oldest tag that the wheel's symbols allow
        "$bin/auditwheel" show "$dist"/*"$platform".whl | tr '\n' ' ' | grep -E 'following +platform +tag: +"manylinux_2_(5|12|17)_' >/dev/null
    fi
done
"$bin/abi3audit" --strict --summary "$dist"/*.whl
"$bin/twine" check --strict "$dist"/*
