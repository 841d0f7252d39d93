# shellcheck shell=bash
# The part of prepare.sh that completes a checkout, so that later steps find all of the base without a token.
# shellcheck disable=SC2154 # prepare.sh sets work and repository_url.

# submodules_of REPOSITORY COMMIT prints "COMMIT<tab>FOLDER", ended by a zero, for those that are checked out.
submodules_of() {
  local details path
  git -C "$1" ls-tree -r -z "$2" | { grep -z '^160000 ' || true; } | while IFS=$'\t' read -rd '' details path; do
    [[ ! -e $1/$path/.git ]] || printf '%s\t%s\0' "${details##* }" "$1/$path"
  done
}

# trust REPOSITORY lets git use it in a container, where the checkout belongs to another user.
# actions/checkout does the same, but only while it runs.
trust() {
  local folder
  git config --file "$GIT_CONFIG_GLOBAL" --add safe.directory "$1"
  while IFS=$'\t' read -rd '' _ folder; do trust "$folder"; done < <(submodules_of "$1" HEAD)
}

# trust_checkout adds to the user's settings for our own steps alone. It sets top.
trust_checkout() {
  local own=("${XDG_CONFIG_HOME:-$HOME/.config}/git/config" "$HOME/.gitconfig") file
  [[ -z ${GIT_CONFIG_GLOBAL-} ]] || own=("$GIT_CONFIG_GLOBAL")
  export GIT_CONFIG_GLOBAL=$work/gitconfig
  for file in "${own[@]}"; do git config --file "$GIT_CONFIG_GLOBAL" --add include.path "$file"; done
  top=$(pwd -P)
  until [[ -e $top/.git ]]; do
    [[ $top != "$(dirname "$top")" ]] || fail "There is no git checkout here. Put actions/checkout before this step; in a container, install git before both."
    top=$(dirname "$top")
  done
  trust "$top"
}

# base_commit gives the commit from which the checkout differs by the change alone.
base_commit() {
  local parents head
  head=$(event .pull_request.head.sha)
  # A shallow clone hides a commit's parents from everything but the commit's own text.
  read -ra parents <<<"$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | tr '\n' ' ')"
  if [[ $GITHUB_EVENT_NAME == merge_group ]]; then
    event .merge_group.base_sha
  elif [[ ${parents[1]-} == "$head" ]]; then
    # This is GitHub's trial merge, which may be newer than the base in the event.
    echo "${parents[0]}"
  else
    api "repos/$GITHUB_REPOSITORY/compare/$(event .pull_request.base.sha)...$(git rev-parse HEAD)?per_page=1" | jq --raw-output .merge_base_commit.sha
  fi
}

# fetch_commit REPOSITORY REMOTE COMMIT brings its files, its large files and its submodules.
fetch_commit() {
  local in=(git_with_token -C "$1") fetch=(fetch --quiet --no-tags --no-recurse-submodules) depth=() missing pinned folder
  [[ $(git -C "$1" rev-parse --is-shallow-repository) == false ]] || depth=(--depth=1)
  # Unlike most commands, this one fetches nothing by itself in a partial clone.
  git -C "$1" rev-list --quiet --no-walk --missing=allow-any "$3" -- 2>/dev/null ||
    "${in[@]}" "${fetch[@]}" ${depth[@]+"${depth[@]}"} "$2" "$3" || return
  # A sparse checkout is a partial clone, which would otherwise ask for each file in turn.
  missing=$(git -C "$1" rev-list --objects --no-walk --missing=print "$3" -- | sed -n 's/^?//p') || return
  [[ -z $missing ]] || "${in[@]}" -c fetch.negotiationAlgorithm=noop "${fetch[@]}" --filter=blob:none --stdin origin <<<"$missing" || return
  # Where large files were left as pointers, the base's stay so too.
  if [[ -n $(find "$(git -C "$1" rev-parse --absolute-git-dir)/lfs/objects" -type f 2>/dev/null) ]]; then
    "${in[@]}" lfs fetch origin "$3" || return
  fi
  while IFS=$'\t' read -rd '' pinned folder; do
    fetch_commit "$folder" origin "$pinned" </dev/null || return
  done < <(submodules_of "$1" "$3")
}

# accepted BASE prints the trailers of the change's own commits, which a shallow clone does not have.
accepted() {
  local page commits
  for ((page = 1; ; page++)); do
    commits=$(api "repos/$GITHUB_REPOSITORY/compare/$1...$(git rev-parse HEAD)?per_page=100&page=$page") || return
    jq --raw-output '.commits[].commit.message | split("\n")[] | capture("^accept-slowdown:\\s*(?<value>.*\\S)"; "i").value' <<<"$commits" || return
    [[ $(jq '.commits | length' <<<"$commits") == 100 ]] || return 0
  done
}

fetch_base() {
  local base
  base=$(base_commit) || base=
  [[ $base =~ ^[0-9a-f]{40,64}$ ]] || fail "The base of this change could not be told. Let actions/checkout choose the ref."
  as_text fetch_commit "$top" "$repository_url" "$base" ||
    fail "The base could not be fetched. Give the job the permission contents: read, and for a private submodule a token that reads it."
  accepted "$base" >"$work/accepted" || warn "The change's commits could not be read, so an Accept-Slowdown trailer may go unheeded."
  echo "base=$base" >>"$GITHUB_OUTPUT"
}
