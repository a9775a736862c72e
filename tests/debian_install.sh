#!/bin/sh
# Installs the packages named after the first argument, which is what to say on any other system.
set -e
if ! command -v apt-get > /dev/null; then
    echo "$1" >&2
    exit 1
fi
shift
if [ "$(id -u)" -ne 0 ]; then as_root=sudo; fi
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" > /dev/null
