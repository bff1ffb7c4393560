#!/usr/bin/env bash
# The installed `parlour`: the real command with the installation's config, as the service's user if it has one.
set -euo pipefail

prefix=$(dirname "$(dirname "$(readlink -f "$0")")")
real=$prefix/current/bin/parlour
user=$(sed -n 's/^user=//p' "$prefix/.installed")
export PARLOUR_CONFIG=${PARLOUR_CONFIG:-$prefix/parlour.toml}

fail() {
  echo "parlour: $*" >&2
  exit 1
}

if [[ -z $user || $(id -un) == "$user" ]]; then
  exec "$real" "$@"
fi
case "${1-} ${2-}" in
  "decks check" | "decks import" | "simulate "* | "--version " | "--help " | "-h ") exec "$real" "$@" ;;
esac
[[ $EUID == 0 ]] || fail "the server's data is private; run this with sudo"
as_user=(setpriv --reuid "$user" --regid "$(id -g "$user")" --clear-groups env --chdir /)

if [[ ${1-} == restore || "${1-} ${2-}" == "rooms export" ]]; then
  # Root can reach the named file wherever it is. What is restored goes to the data folder's owner.
  [[ -e $prefix/data ]] || install -d -m 700 -o "$user" -g "$(id -g "$user")" "$prefix/data"
  exec "$real" "$@"
elif [[ ${1-} == backup && $# == 2 && $2 != -* ]]; then
  # The service's user makes the backup, and root carries it to where that user can't write.
  target=$(realpath -m "$2")
  [[ ! -e $2 || -f $2 ]] || fail "$2 is not a plain file; name one, such as parlour.tar.gz"
  [[ $target != "$prefix"/data/* ]] || fail "$2 is in the data folder; choose a place outside it"
  partial=$(mktemp "$target.XXXXXX" 2>/dev/null) || fail "cannot write $2"
  scratch=$("${as_user[@]}" mktemp -d -p /tmp)
  trap 'rm -f "$partial"; "${as_user[@]}" rm -rf "$scratch"' EXIT
  # The command takes more care when it has a file to replace.
  [[ ! -e $target ]] || "${as_user[@]}" touch "$scratch/backup"
  if ! said=$("${as_user[@]}" "$real" backup "$scratch/backup" 2>&1); then
    echo "${said//"$scratch/backup"/"$2"}" >&2
    exit 1
  fi
  "${as_user[@]}" cat "$scratch/backup" >"$partial"
  sync "$partial"
  mv "$partial" "$target"
  echo "${said//"$scratch/backup"/"$2"}"
else
  exec "${as_user[@]}" "$real" "$@"
fi
