#!/usr/bin/env bash
# The golden hashes hold under GCC and Clang, with and without optimisation. The generator's own test covers GCC with it.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for file in tests/world/golden_hashes.cpp world/{base/hash,world_shape}.cpp world/tiles/{surface,tile,tile_images}.cpp \
    world/sources/{diamond_square,fractal_field,ground_cover,habitat,planting,source}.cpp world/sources/highlands/*.cpp; do
    echo "#include \"$file\""
done >"$scratch/all.cpp"
echo 'int main() { const auto wrong = fellwalk::golden_hash_mismatches(); fmt::print("{}", wrong); return !wrong.empty(); }' >>"$scratch/all.cpp"

for compiler in "g++ -O0" "clang++ -O0" "clang++ -O3 -march=native"; do
    $compiler -std=c++20 -ffp-contract=off -I. "$scratch/all.cpp" -lfmt -lcrypto -ltbb -o "$scratch/golden"
    "$scratch/golden"
    echo "$compiler agrees"
done
