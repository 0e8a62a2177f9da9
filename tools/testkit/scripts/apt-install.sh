#!/bin/sh
# Installs the Debian packages given, without starting or enabling the services that they bring. Needs root.
# Packages do both through four helpers, which dpkg finds on its path; stand-ins go ahead of them for this run alone.
set -eu
stand_ins=$(mktemp -d /var/lib/flockwork-install.XXXXXX)
trap 'rm -rf "$stand_ins"' EXIT
for helper in invoke-rc.d update-rc.d deb-systemd-invoke; do ln -s /bin/true "$stand_ins/$helper"; done
# The unit is recorded as known and off, or the package's next upgrade would enable it.
cat >"$stand_ins/deb-systemd-helper" <<'HELPER'
#!/bin/sh
if [ "$1" = enable ]; then shift; set -- update-state "$@"; fi
exec /usr/bin/deb-systemd-helper "$@"
HELPER
chmod +x "$stand_ins/deb-systemd-helper"

export DEBIAN_FRONTEND=noninteractive
# One unreachable source need not keep us from the others.
apt-get -qq update || true
apt-get -qq install --no-install-recommends -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 \
  -o DPkg::Path="$stand_ins:/usr/sbin:/usr/bin:/sbin:/bin" "$@" >/dev/null
