#!/bin/sh
# Trunk's post-build hook: writes the service worker, with this build's files and a name for it.
set -eu
template=$TRUNK_SOURCE_DIR/web/offline/offline.js
cd "$TRUNK_STAGING_DIR"

# While developing, nothing is to be served from a cache.
if [ "$TRUNK_PROFILE" != release ]; then
  echo 'skipWaiting();' >offline.js
  exit
fi

files=$(find . -type f ! -name '*.d.ts' ! -name '*.md' ! -name package.json ! -name offline.js | LC_ALL=C sort)
release=$(echo "$files" | xargs cat "$template" | cksum | tr ' ' -)
sed -e "s|__RELEASE__|$release|" -e "s|__FILES__|$(echo "$files" | paste -s -d ' ' -)|" "$template" >offline.js
