#!/bin/bash
# store.sh SCRIPT: runs Tarantool, passes a stop on to it, and ends with its exit code once its whole log is out.

# With TT_INSTANCE_NAME set, as the base image sets it, Tarantool first applies a YAML configuration, and the base
# image's gives the guest user every right.
unset TT_INSTANCE_NAME TT_CONFIG

store=
trap 'if [ "$store" ]; then kill "$store" 2>/dev/null; else exit 143; fi' TERM INT

# Tarantool quotes a row that it fails to replicate or recover, and that row may be a session. `cache-service store`
# makes the same cut. In a JSON line it ends where the string does.
row='(error applying row|error at request): '
exec 3> >(
  trap '' TERM INT
  LC_ALL=C exec sed --unbuffered -E -e '/^\{/!s/'"$row"'.*/\1/' -e 's/'"$row"'([^"\\]|\\.)*/\1/' >&2
)
filter=$!
tarantool "$@" 2>&3 3>&- &
store=$!
exec 3>&-

# A signal ends a wait early.
for pid in "$store" "$filter"; do
  while kill -0 "$pid" 2>/dev/null; do wait "$pid"; done
done
wait "$store"
