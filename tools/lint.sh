#!/usr/bin/env bash
# The format and static checks, on the files that are named or else on all. `./run lint` calls this
# with the environment active and the release build made.
set -uo pipefail

named=()
for file in "$@"; do named+=("$(realpath -- "$file")"); done
cd "$(dirname "$0")/.." || exit 1
status=0
each=() # How xargs shares out the files.

# Runs the command after a regular expression on the files that match it.
check() {
  echo "== $2"
  git ls-files -z --cached --others --exclude-standard -- "${named[@]}" |
    grep -zE "$1" | while IFS= read -rd '' file; do
    if [[ -f $file ]]; then printf '%s\0' "$file"; fi
  done | xargs -0 --no-run-if-empty "${each[@]}" "${@:2}"
  ((PIPESTATUS[0] == 0 && PIPESTATUS[3] == 0)) || status=1
}

check '\.(h|cpp)$' clang-format --dry-run --Werror
check '\.py$' ruff check
check '\.py$' ruff format --check
check '^tools/.*\.py$' mypy --strict --no-site-packages --ignore-missing-imports
check '\.sh$|(^|/)run$' shellcheck --external-sources
# Headers are checked through the sources that include them. A source that this build leaves out is
# checked too, with the flags of its nearest neighbour in the compile database.
each=(-n 1 -P "${JOBS:-1}")
check '\.cpp$' clang-tidy -p build/release --quiet
exit "$status"
