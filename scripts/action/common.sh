# shellcheck shell=bash
# What the steps of action.yml share. Each gets its inputs as variables, and leaves
# files for the next in the folder WORK.
set -euo pipefail

# Only what is handed the token below sees it.
token=${TOKEN-}
unset TOKEN

# warn and fail take fixed text alone, since the runner reads these lines as commands.
warn() { echo "::warning title=orchestrate::$1"; }
fail() {
  echo "::error title=orchestrate::$1"
  exit 1
}

# as_text COMMAND... keeps the runner from taking anything that it prints for a command.
as_text() {
  local key status=0
  key=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$key"
  "$@" 2>&1 || status=$?
  printf '\n::%s::\n' "$key"
  return "$status"
}

event() { jq --raw-output "$1 // empty" "$GITHUB_EVENT_PATH"; }

# api PATH [CURL_ARG...] keeps the token out of the list of processes.
api() {
  printf 'Authorization: Bearer %s\n' "$token" |
    curl --silent --show-error --fail --max-time 60 --header @- \
      --header 'Accept: application/vnd.github+json' --header 'Content-Type: application/json' "${@:2}" "$GITHUB_API_URL/$1"
}

# git_with_token ARG... is git for the calls that need the server. It stores nothing.
# As for actions/checkout, a submodule's SSH address on that server stands for its HTTPS one.
git_with_token() {
  GIT_TERMINAL_PROMPT=0 GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" \
    GIT_CONFIG_KEY_1="url.$GITHUB_SERVER_URL/.insteadOf" GIT_CONFIG_VALUE_1="git@${GITHUB_SERVER_URL#*://}:" \
    GIT_CONFIG_VALUE_0="Authorization: Basic $(printf 'x-access-token:%s' "$token" | base64 | tr -d '\n')" git "$@"
}

# shellcheck disable=SC2034 # Read by the scripts that source this file.
repository_url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git
