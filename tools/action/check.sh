#!/usr/bin/env bash
# The one step of action.yml: fetches the released program for this runner, and checks the maps with it.
# Later steps of the job find the program on their PATH.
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

[[ -n $VERSION || $ACTION_REF != v[0-9]*.* ]] || VERSION=$ACTION_REF
folder=$(mktemp -d "${RUNNER_TEMP//\\//}/walkbake-XXXXXX")
gh release download ${VERSION:+"$VERSION"} --repo "$ACTION_REPOSITORY" --pattern "$package" --dir "$folder"
(cd "$folder" && if [[ $package == *.zip ]]; then unzip -q ./*.zip; else tar -xzf ./*.tar.gz; fi)
programs=("$folder"/walkbake-*/bin)

paths=()
while IFS= read -r line; do
  [[ -z $line ]] || paths+=("$line")
done <<<"$MAPS"
read -ra flags <<<"${ARGUMENTS//$'\n'/ }"

echo "${programs[0]}" >>"$GITHUB_PATH"
printf 'sarif=%s\npictures=%s\n' "$folder/check.sarif" "$folder/pictures" >>"$GITHUB_OUTPUT"
check() {
  "${programs[0]}/walkbake" check --report "$folder/report.json" "$@" ${flags[@]+"${flags[@]}"} -- "${paths[@]}"
}
status=0
check --github --markdown "$GITHUB_STEP_SUMMARY" --sarif "$folder/check.sarif" || status=$?
# In a run of their own, since the summary would link to files that GitHub cannot show there.
((status == 0)) || check --no-github --pictures "$folder/pictures" 2>/dev/null || true
exit "$status"
