#!/bin/sh
# Stands in for a long job. The message's body, which comes as base64, is the number of seconds that it takes.
seconds=$(printf %s "${1:-}" | base64 -d)
case $seconds in '' | *[!0-9]*) seconds=10 ;; esac
exec sleep "$seconds"
