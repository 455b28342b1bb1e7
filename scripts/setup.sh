# shellcheck shell=bash
# Sourced by the other scripts: goes to the checkout, and installs what a build needs.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

has() { command -v "$1" >/dev/null; }

# install_packages WHAT APT DNF PACMAN ZYPPER APK BREW: installs the packages named for this system's
# package manager, or prints the command and fails.
install_packages() {
    local what=$1 command
    if has apt-get; then command="apt-get update; apt-get install -y $2"
    elif has dnf; then command="dnf install -y $3"
    elif has pacman; then command="pacman -S --needed --noconfirm $4"
    elif has zypper; then command="zypper --non-interactive install $5"
    elif has apk; then command="apk add $6"
    elif has brew; then command="brew install $7"
    else
        echo "Missing: $what. Install it with your system's package manager, then run this again." >&2
        return 1
    fi
    echo "Missing: $what. Installing it with: $command" >&2
    if [[ $command == brew* || $(id -u) == 0 ]]; then
        DEBIAN_FRONTEND=noninteractive sh -c "$command" >&2 && return
    elif has sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; }; then
        sudo sh -c "$command" >&2 && return
    fi
    echo "It could not be installed. As an administrator, run this, then try again:" >&2
    echo "  $command" >&2
    return 1
}

has_sdl() {
    has sdl2-config || { has pkg-config && pkg-config --exists sdl2; }
}

prepare_build() {
    has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! has cargo; then
        echo "Rust is missing. Install it from https://rustup.rs, then run this again." >&2
        return 1
    fi
    has cc || install_packages "a C compiler" build-essential gcc base-devel gcc build-base gcc
    has_sdl || install_packages "SDL2's development package" \
        libsdl2-dev SDL2-devel sdl2 SDL2-devel sdl2-dev sdl2
    # Homebrew's libraries are not on the linker's path.
    if has brew; then
        LIBRARY_PATH=${LIBRARY_PATH:+$LIBRARY_PATH:}$(brew --prefix)/lib
        export LIBRARY_PATH
    fi
}

# Turns on the tests that play other people's games, if `scripts/get-games --all` has brought them.
find_test_games() {
    local name
    while read -r name _; do
        [[ $name == "#" || -d games/$name ]] || return 0
    done <scripts/games.tsv
    export WAYFARER_TEST_GAMES=$PWD/games
}

# use_conda_packages NAME PACKAGE...: installs programs from conda-forge under target/, once, and
# puts them first on the path.
use_conda_packages() {
    local prefix=$PWD/target/conda/$1
    [[ -d $prefix/bin ]] || micromamba create --quiet --yes -p "$prefix" -c conda-forge "${@:2}"
    PATH=$prefix/bin:$PATH
}
