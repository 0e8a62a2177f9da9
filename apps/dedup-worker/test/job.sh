#!/bin/sh
# The job that test workers run: job.sh DIR WORKER BODY. The body is a shell script, and each run is a line in DIR/runs.
dir=$1 worker=$2

# Keeps the job running until the test calls release().
hold() {
  until [ -e "$dir/release-$$" ] || [ -e "$dir/release-all" ]; do sleep 0.05; done
}

script=$(printf %s "$3" | base64 -d)
printf 'start\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' $$ "$(date +%s%3N)" "$worker" "$DEDUP_JOB_ATTEMPT" \
  "$DEDUP_JOB_REDELIVERED" "$3" "$DEDUP_JOB_KEY" >>"$dir/runs"
trap 'printf "end\t%s\t%s\t%s\n" $$ $? "$(date +%s%3N)" >>"$dir/runs"' EXIT
eval "$script"
