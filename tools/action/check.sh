#!/usr/bin/env bash
# The one step of action.yml: fetches the released program for this runner, and compares the maps with a pull
# request's base, or else checks them. Later steps of the job find the program on their PATH.
set -euo pipefail

case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) package='*-linux-x86_64-static.tar.gz' ;;
  Linux-ARM64) package='*-linux-aarch64-static.tar.gz' ;;
  macOS-ARM64) package='*-darwin-arm64.tar.gz' ;;
  Windows-X64) package='*-windows-x86_64.zip' ;;
  *)
    echo "::error::walkbake has no release for $RUNNER_OS on $RUNNER_ARCH"
    exit 2
    ;;
esac

# Whether the action is used at a tag, at a commit or as v1, its own files know their release.
[[ -n $VERSION ]] || VERSION=v$(sed -n 's/^project(walkbake VERSION \([0-9.]*\).*/\1/p' "$(dirname "$0")/../../CMakeLists.txt")
folder=$(mktemp -d "${RUNNER_TEMP//\\//}/walkbake-XXXXXX")
gh release download "$VERSION" --repo "$ACTION_REPOSITORY" --pattern "$package" --dir "$folder"
(cd "$folder" && if [[ $package == *.zip ]]; then unzip -q ./*.zip; else tar -xzf ./*.tar.gz; fi)
programs=("$folder"/walkbake-*/bin)

paths=()
while IFS= read -r line; do
  [[ -z $line ]] || paths+=("$line")
done <<<"$MAPS"
read -ra flags <<<"${ARGUMENTS//$'\n'/ }"

echo "${programs[0]}" >>"$GITHUB_PATH"
printf 'sarif=%s\npictures=%s\n' "$folder/check.sarif" "$folder/pictures" >>"$GITHUB_OUTPUT"
# GitHub tests a pull request as a merge into its base. The base's branch may have moved on since.
if [[ -z $BASE && $GITHUB_EVENT_NAME == pull_request ]]; then
  git cat-file -e "$GITHUB_SHA" 2>/dev/null || git fetch --quiet --depth 1 origin "$GITHUB_SHA"
  BASE=$(git cat-file commit "$GITHUB_SHA" | sed -n '2s/^parent //p')
fi
[[ $BASE != none ]] || BASE=
if [[ -n $BASE ]]; then
  # A fetch with a depth would cut the history of a full clone, which later steps may need.
  depth=()
  [[ $(git rev-parse --is-shallow-repository) == false ]] || depth=(--depth 1)
  git cat-file -e "$BASE" 2>/dev/null || { git fetch --quiet ${depth[@]+"${depth[@]}"} origin "$BASE" && BASE=FETCH_HEAD; }
  git worktree add --quiet --detach "$folder/base" "$BASE"
  trap 'git worktree remove --force "$folder/base"' EXIT
fi

status=0
runs=0
# judge COMMAND PATH...
judge() {
  local run=$folder/$((++runs)) own=0
  local command=("${programs[0]}/walkbake" "$1" --report "$run.json" ${flags[@]+"${flags[@]}"})
  shift
  "${command[@]}" --github --markdown "$run.md" --sarif "$run.part" -- "$@" || own=$?
  [[ ! -f $run.md ]] || cat "$run.md" >>"$GITHUB_STEP_SUMMARY"
  # In a run of their own, since the summary would link to files that GitHub cannot show there.
  ((own == 0)) || "${command[@]}" --no-github --pictures "$folder/pictures" -- "$@" 2>/dev/null || true
  ((own <= status)) || status=$own
}
if [[ -z $BASE ]]; then
  judge check "${paths[@]}"
else
  for path in "${paths[@]}"; do
    judge diff "$folder/base/$path" "$path"
  done
fi

# GitHub takes one run of a tool for each upload.
shopt -s nullglob
parts=("$folder"/*.part)
((${#parts[@]} == 0)) || jq -s '[.[].runs[0]] as $all | .[0] | .runs[0].results = [$all[].results[]]
  | .runs[0].tool.driver.rules = ([$all[].tool.driver.rules[]] | unique)' "${parts[@]}" >"$folder/check.sarif"
exit "$status"
