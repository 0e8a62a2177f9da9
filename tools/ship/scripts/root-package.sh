#!/bin/sh
# Builds the root's dist/, as its `prepack` and `prepare` scripts.
#
# To install from a git URL, npm runs `prepare` alone. pnpm runs `prepare` on every install of the checkout, which must
# stay quick. So npm gets the work done in `prepare`, and any other caller in `prepack`.
set -eu
case "${npm_execpath:-}" in
  *npm-cli.js) wanted=prepare ;;
  *) wanted=prepack ;;
esac
[ "$npm_lifecycle_event" = "$wanted" ] || exit 0

build='pnpm install --frozen-lockfile --ignore-scripts && pnpm build && node tools/ship/dist/assemble.js'
if [ "$wanted" = prepack ]; then exec sh -c "$build" >&2; fi
# Whoever uses npm may have no pnpm. CI lets it replace the node_modules that npm has made without asking.
export CI=true TURBO_TELEMETRY_DISABLED=1
exec npx --yes --package "$(node -p 'require("./package.json").packageManager')" --call "$build" >&2
