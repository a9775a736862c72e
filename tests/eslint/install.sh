#!/bin/sh
# Installs ESLint beside this script. It needs Node.js, which on Debian this installs too.
set -e
cd "$(dirname "$0")"
if ! command -v npm > /dev/null; then
    sh ../debian_install.sh "The JavaScript linter needs Node.js 18.18 or later, with npm: install it." nodejs npm
fi
npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
