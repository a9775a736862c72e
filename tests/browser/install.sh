#!/bin/sh
# The tests of reports and of the studio need Chromium or Chrome. On Debian, this installs it.
set -e
for name in chromium chromium-browser google-chrome "$CHROMIUM"; do
    if command -v "$name" > /dev/null; then exit 0; fi
done
sh "$(dirname "$0")/../debian_install.sh" \
    "The tests need Chromium: install it, or set CHROMIUM to the path of Chrome." chromium fonts-dejavu-core
