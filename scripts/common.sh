# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the top of the checkout.
set -euo pipefail
script=$(readlink -f -- "$0")
cd "${script%/*/*}"

fail() {
    printf '%s: %s\n' "${script##*/}" "$2" >&2
    exit "$1"
}

# A script's help is the comment that it starts with.
show_help() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$script" | grep -v '^shellcheck '
    exit
}

refuse() {
    fail 2 "unknown argument '$1'; see --help"
}

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

has() {
    command -v "$1" >/dev/null
}

DOTNET_VERSION=10.0.401

# For the tests and the linter of the C# kit.
fetch_dotnet() {
    fetch_from_conda build/dotnet dotnet-sdk=$DOTNET_VERSION
}

missing_packages=()

# want PACKAGE PROBE...: asks for the Debian package unless the probe succeeds.
want() {
    "${@:2}" >/dev/null 2>&1 || missing_packages+=("$1")
}

# Installs what `want` found missing. Returns 1, having said why, if it cannot.
install_packages() {
    local packages=("${missing_packages[@]}") apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    missing_packages=()
    ((${#packages[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    if has apt-get && has "${apt[0]}"; then
        echo "Installing ${packages[*]}"
        # One unreachable source fails the update, while the others may be enough.
        "${apt[@]}" update || true
        "${apt[@]}" -o DPkg::Lock::Timeout=120 install -y --no-install-recommends \
            "${packages[@]}" >/dev/null && return 0
    fi
    echo "Cannot install ${packages[*]}. On Debian or Ubuntu, run:" >&2
    echo "  sudo apt-get install ${packages[*]}" >&2
    return 1
}

# fetch_from_conda FOLDER [--no-deps] NAME=VERSION...: makes the folder hold those packages of
# conda-forge. Quick when it does. Returns 1 if it cannot.
fetch_from_conda() {
    local folder=$1 wanted=("${@:2}")
    [ "$(cat "$folder/fetched" 2>/dev/null)" != "${wanted[*]}" ] || return 0
    has micromamba || return 1
    echo "Fetching ${wanted[*]#--no-deps}" | tr -s ' '
    rm -rf "$folder"
    micromamba create --quiet --yes --override-channels --channel conda-forge \
        --root-prefix "$PWD/build/peers/mamba" --prefix "$PWD/$folder" "${wanted[@]}" >/dev/null &&
        echo "${wanted[*]}" >"$folder/fetched"
}
