#!/usr/bin/env bash
# On the default branch, adds the report to the history branch and draws the history.
# That branch is worked on in a repository of its own, so the checkout stays as it is.
# shellcheck source=scripts/action/common.sh
source "$(dirname "$0")/common.sh"

results=$WORK/results
# A scheduled run is always of the default branch, and its event need not name that.
[[ $GITHUB_EVENT_NAME == schedule || $GITHUB_REF == "refs/heads/$(event .repository.default_branch)" ]] || exit 0
[[ $GITHUB_EVENT_NAME != pull_request && -n $BRANCH && -e $results/report.json ]] || exit 0
ref=refs/heads/$BRANCH
if ! git check-ref-format "$ref" || [[ $ref == "$GITHUB_REF" ]]; then
  fail "The input history-branch must name a branch of its own."
fi

# add commits the report on top of whatever the branch holds now.
add() {
  local tip
  tip=$(git_with_token ls-remote "$repository_url" "$ref") || return
  if [[ -n $tip ]]; then
    git_with_token fetch --quiet --depth=1 "$repository_url" "$ref" && git reset --quiet --hard FETCH_HEAD || return
  fi
  # A job that is run again keeps its first report, and with that its place in time.
  local file=$NAME/$GITHUB_RUN_ID-${GITHUB_SHA:0:12}.json
  [[ ! -e $file ]] || return 0
  mkdir -p "$NAME" && cp "$results/report.json" "$file" && git add "$file" &&
    git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' -c commit.gpgsign=false \
      commit --quiet --message "Add the report of $GITHUB_SHA"
}

record() {
  # Another job may push between our fetch and our push.
  for _ in 1 2 3 4 5; do
    add && git_with_token push --quiet "$repository_url" "HEAD:$ref" && return
  done
  return 1
}

draw() {
  "$WORK/orchestrate" history "$NAME" --output "$results/history.html" &&
    { printf '\n### History\n\n' && "$WORK/orchestrate" history "$NAME" --format markdown; } >>"$WORK/summary.md"
}

git init --quiet "$WORK/history"
cd "$WORK/history"
as_text record || warn "The report could not be added to the history. Give the job the permission contents: write."
[[ ! -d $NAME ]] || as_text draw || warn "The history could not be drawn; the log says why."
