#!/bin/sh
# The report tests need Chromium or Chrome. On Debian, this installs it.
set -e
for name in chromium chromium-browser google-chrome "$CHROMIUM"; do
    if command -v "$name" > /dev/null; then exit 0; fi
done
if ! command -v apt-get > /dev/null; then
    echo "The tests need Chromium: install it, or set CHROMIUM to the path of Chrome." >&2
    exit 1
fi
if [ "$(id -u)" -ne 0 ]; then as_root=sudo; fi
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core > /dev/null
