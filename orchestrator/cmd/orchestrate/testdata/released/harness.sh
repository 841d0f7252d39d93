#!/bin/sh
# Answers with scripted times: its first argument is the nanoseconds of one call.
exec <"$ORCHESTRATE_REQUESTS" >"$ORCHESTRATE_REPLIES"
echo '{"protocol":1,"harness_version":"7","runtime_version":"1.2.3"}'
while read -r verb count; do
  case $verb in
    setup) echo '{}' ;;
    call) echo '{"value":{"type":"int","text":"42"}}' ;;
    run)
      sleep 0.02
      echo "{\"ops\":$count,\"elapsed_ns\":$((count * ($1 + $$ % 97)))}"
      ;;
    *) echo '{"unsupported":true}' ;;
  esac
done
