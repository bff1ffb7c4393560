#!/usr/bin/env bash
# Installs, upgrades or removes Parlour. It leaves sshd and the firewall alone.
#
# Each run builds a new release beside the old one, and only then moves the link `current`.
# Until the new server has answered, any failure puts back what was there.
set -euo pipefail
umask 022

usage() {
  cat <<'END'
Usage: sudo deploy/install.sh [OPTION...]

Installs Parlour from this checkout as a systemd service, on Debian 12+ or Ubuntu 24.04+.
Run it again to upgrade: it makes a backup first, and keeps your settings.

  --public-host HOST  the name or address that friends connect to (asked for if left out)
  --domain NAME       also serve browsers at https://NAME, behind Caddy, which is installed if missing
  --web-port PORT     the port for browsers; without --domain it has no TLS (default: none, or 8222)
  --port PORT         the port to listen on (default: 2222)
  --host ADDRESS      the address to listen on (default: all)
  --prefix DIR        where the program, config, data and backups go (default: /opt/parlour)
  --user NAME         the service's user, made if missing (default: parlour)
  --no-service        no user, no unit and nothing outside the prefix; needs no root
  --uninstall         remove the program and the service; keep the config, data and backups
  --purge             with --uninstall: delete those too, host key included

PYTHON names the Python to use.
END
}

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

deploy=$(dirname "$(readlink -f "$0")")
# Tests set SYSTEM_ROOT, to keep these off the real system.
unit=${SYSTEM_ROOT-}/etc/systemd/system/parlour.service
link=${SYSTEM_ROOT-}/usr/local/bin/parlour
main_caddyfile=${SYSTEM_ROOT-}/etc/caddy/Caddyfile
prefix=/opt/parlour
service=yes
public_host='' domain='' web_port='' port='' host='' user='' uninstall='' purge=''
# The service won't see these, so they mustn't steer the checks.
unset "${!PARLOUR_@}" PYTHONPATH PYTHONHOME

read_options() {
  while (($#)); do
    case $1 in
      --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --prefix | --public-host | --domain | --web-port | --port | --host | --user)
        [[ -n ${2-} && $2 != -* ]] || fail "$1 needs a value"
        local name=${1#--}
        printf -v "${name//-/_}" %s "$2"
        shift
        ;;
      --no-service) service='' ;;
      --uninstall) uninstall=yes ;;
      --purge) purge=yes ;;
      -h | --help) usage && exit ;;
      *) fail "unknown option $1; see --help" ;;
    esac
    shift
  done
  [[ -z $purge || -n $uninstall ]] || fail "--purge goes with --uninstall"
  [[ -z $user || -n $service ]] || fail "--user is for the service; leave out --no-service"
  [[ $user =~ ^([a-z_][a-z0-9_-]*)?$ && $user != root ]] || fail "--user takes the name of a user other than root"
  check_port --port "$port"
  check_port --web-port "$web_port"
  domain=${domain,,}
  [[ -z $domain || $domain =~ ^([a-z0-9](-*[a-z0-9])*\.)+[a-z](-*[a-z0-9])+$ ]] ||
    fail "--domain takes a bare name in ASCII, like play.example.org, with no https:// or port"
  check_host --host "$host"
  check_host --public-host "$public_host"
  prefix=$(realpath -m "$prefix")
  config=$prefix/parlour.toml
  site=$prefix/Caddyfile
  record=$prefix/.installed
  parlour=$prefix/bin/parlour
}

check_port() {
  [[ -z $2 || ($2 =~ ^[1-9][0-9]{0,4}$ && $2 -le 65535) ]] || fail "$1 takes a number from 1 to 65535"
}

check_host() {
  [[ $2 =~ ^[[:alnum:]._:%-]*$ && ${2//[^:]/} != : ]] ||
    fail "$1 takes a bare name or address, like play.example.org, with no port"
}

recorded() {
  [[ ! -f $record ]] || sed -n "s/^$1=//p" "$record"
}

owns_unit() {
  grep -qsF "ExecStart=$prefix/current/" "$unit"
}

check_prefix() {
  local name
  [[ ! -f $record ]] || return 0
  for name in bin/parlour releases current parlour.toml Caddyfile data backups; do
    [[ ! -e $prefix/$name ]] || fail "$prefix/$name is not from this installer; choose another --prefix"
  done
}

check_service() {
  local before
  before=$(recorded user)
  if [[ -z $service ]]; then
    [[ -z $before ]] || fail "$prefix was installed as a service; leave out --no-service"
    return
  fi
  [[ $prefix =~ ^[[:alnum:]/._-]+$ ]] || fail "a service's prefix takes only letters, digits and / . _ -"
  [[ ! $prefix/ =~ ^/(home|root)/ ]] || fail "the service can't see home folders; choose another --prefix"
  [[ $EUID == 0 ]] || fail "installing the service needs root; use sudo, or --no-service with --prefix"
  systemctl show-environment &>/dev/null || fail "systemd isn't running here; use --no-service"
  [[ ! -e $unit ]] || owns_unit || fail "$unit belongs to another installation; give its --prefix"
  [[ -z $before || ${user:-$before} == "$before" ]] || fail "the service's user is $before; leave out --user"
  user=${user:-${before:-parlour}}
}

lock() {
  { mkdir -p "$prefix" && touch "$record"; } 2>/dev/null || fail "cannot write in $prefix; use sudo or --prefix"
  exec 9<"$record"
  flock --nonblock 9 || fail "another installer is at work in $prefix"
}

check_stopped() {
  [[ -z $service ]] || ! owns_unit || return 0
  ! "$parlour" status &>/dev/null || fail "Parlour is running from $prefix; stop it first"
}

find_python() {
  # The service gets the system's own Python, since its user can't reach one in a home folder.
  python=${PYTHON:-${service:+/usr/bin/}python3}
  if [[ -n $service ]] && ! "$python" "$deploy/check_python.py" &>/dev/null && command -v apt-get >/dev/null; then
    echo "Installing python3-venv..."
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3 python3-venv
  fi
  command -v "$python" >/dev/null || fail "Parlour needs Python 3.11 or newer: $python was not found"
  "$python" "$deploy/check_python.py"
}

ask_public_host() {
  [[ -z $public_host$domain && ! -f $config && -t 0 ]] || return 0
  read -rp "Which name or address will friends connect to? (Enter to let Parlour guess) " public_host || true
  check_host "the public host" "$public_host"
}

build_release() {
  echo "Installing Parlour and its pinned packages..."
  mkdir -p "$prefix/releases"
  release=$(mktemp -d "$prefix/releases/$(date -u +%Y%m%d-%H%M%S)-XXX")
  chmod 755 "$release"
  "$python" -m venv "$release"
  local pip=("$release/bin/python" -m pip install --quiet --disable-pip-version-check)
  "${pip[@]}" --require-hashes --only-binary :all: --requirement "$deploy/requirements.txt"
  # Built from a copy, so that the build leaves nothing of root's in the checkout.
  mkdir "$scratch/source"
  cp -R --no-preserve=mode "$deploy"/../{pyproject.toml,README.md,decks,engine,server,tui} "$scratch/source"
  "${pip[@]}" --no-deps --no-build-isolation "$scratch/source"
}

set_key() {
  local file=$scratch/parlour.toml key=${1//_/[_-]}
  if grep -qiE "^\s*$key\s*=" "$file"; then
    sed -i -E "s|^\s*$key\s*=.*|$1 = $2|I" "$file"
  elif grep -q "^#$1 = " "$file"; then
    sed -i "0,/^#$1 = .*/s||$1 = $2|" "$file"
  else
    printf '\n%s = %s\n' "$1" "$2" >>"$file"
  fi
}

draft_config() {
  if [[ -f $config ]]; then
    cp "$config" "$scratch/parlour.toml"
  else
    # Commented out, so that a later version's defaults apply.
    sed -E 's/^[^#]/#&/' "$deploy/parlour.example.toml" >"$scratch/parlour.toml"
    set_key data_dir '"data"'
  fi
  [[ -z $public_host ]] || set_key public_host "\"$public_host\""
  [[ -z $host ]] || set_key host "\"$host\""
  [[ -z $port ]] || set_key port "$port"
  [[ -z $web_port ]] || set_key web_port "$web_port"
}

# Writes Caddy's site only for --domain, or a --web-port that Caddy must follow. Other upgrades leave it alone.
draft_site() {
  [[ -n $domain || -z $web_port || ! -f $site ]] || domain=$(sed -n 's/ {$//p;T;q' "$site")
  [[ -n $domain ]] || return 0
  local draft=$scratch/parlour.toml keys
  keys=$(setting "$draft" authorized_keys)
  [[ -z $keys ]] || fail "authorized_keys keeps browsers out; remove it from $config, or leave out --domain"
  web_port=$(setting "$draft" web_port)
  web_port=${web_port:-8222}
  [[ -n $(setting "$draft" public_host) ]] || set_key public_host "\"$domain\""
  set_key web_port "$web_port"
  set_key web_host '"127.0.0.1"'
  set_key public_url "\"https://$domain\""
  set_key trusted_proxies '["127.0.0.1"]'
  sed "s|{[$]PARLOUR_DOMAIN}|$domain|; s|{[$]PARLOUR_UPSTREAM}|127.0.0.1:$web_port|" \
    "$deploy/Caddyfile" >"$scratch/Caddyfile"
}

find_caddy() {
  [[ -n $domain && -n $service && ! -f $main_caddyfile ]] || return 0
  echo "Installing Caddy..."
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq caddy
  [[ -f $main_caddyfile ]] || fail "Caddy has no $main_caddyfile to add the site to"
}

imports_site() {
  grep -qsxF "import $site" "$main_caddyfile"
}

# Adds the site with one line in Caddy's own file, so that its other sites stay as they are.
open_site() {
  [[ -n $domain && -n $service ]] || return 0
  imports_site || printf '\nimport %s\n' "$site" >>"$main_caddyfile"
  site_opened=yes
  if ! systemctl reload-or-restart caddy; then
    journalctl --unit caddy --lines 15 --no-pager >&2 || true
    fail "Caddy did not take the site; it needs ports 80 and 443 to itself"
  fi
  systemctl enable --quiet caddy
}

close_site() {
  imports_site || return 0
  local rest
  rest=$(grep -vxF "import $site" "$main_caddyfile" || true)
  printf '%s\n' "$rest" >"$main_caddyfile"
  systemctl try-reload-or-restart caddy || echo "install.sh: reload Caddy yourself" >&2
}

make_user() {
  if [[ -n $service ]] && ! getent passwd "$user" >/dev/null; then
    useradd --system --user-group --home-dir "$prefix/data" --no-create-home --shell /usr/sbin/nologin "$user"
    echo "made_user=$user" >>"$record"
  fi
}

# Prints a key of a config file as the new version reads it, or nothing if it is unset.
setting() {
  "$release/bin/python" -I "$deploy/print_setting.py" "$1" "$2"
}

back_up() {
  [[ -f $data/parlour.db ]] || return 0
  install -d -m 700 "$prefix/backups"
  local file=$prefix/backups/before-${release##*/}.tar.gz
  "$parlour" backup "$file"
  backup=$file
}

replaced_files() {
  printf '%s\n' "$prefix/current" "$config" "$parlour" "$record" ${service:+"$unit"}
  [[ -z $domain ]] || printf '%s\n' "$site" ${service:+"$main_caddyfile"}
}

# Prints where a file's old copy is kept. The name comes from its whole path, since two are called Caddyfile.
kept_as() {
  echo "$scratch/old-$(cksum <<<"$1" | cut -d' ' -f1)"
}

remember_files() {
  local file
  while read -r file; do
    [[ ! -e $file ]] || cp -a "$file" "$(kept_as "$file")"
  done < <(replaced_files)
}

put_files_back() {
  local file
  while read -r file; do
    # The record is locked, so it is refilled in place.
    [[ $file == "$record" ]] || rm -f "$file"
    [[ ! -e $(kept_as "$file") ]] || cp -a "$(kept_as "$file")" "$file"
  done < <(replaced_files)
}

switch_release() {
  remember_files
  switched=yes
  install -m 600 "$scratch/parlour.toml" "$config"
  install -D -m 755 "$deploy/parlour.sh" "$parlour"
  [[ -z $domain ]] || install -m 644 "$scratch/Caddyfile" "$site"
  [[ -d $prefix/data ]] || mkdir -m 700 "$prefix/data"
  if [[ -n $service ]]; then
    chgrp "$(id -g "$user")" "$config"
    chmod 640 "$config"
    [[ -n $(recorded user) ]] || echo "user=$user" >>"$record"
    chown -R "$user:" "$prefix/data"
    mkdir -p "${unit%/*}"
    sed "s|/opt/parlour|$prefix|g; s|^User=.*|User=$user|" "$deploy/parlour.service" >"$unit"
  fi
  ln -sfn "$release" "$prefix/current"
}

start_server() {
  started=yes
  if [[ -n $service ]]; then
    systemctl daemon-reload
    systemctl start parlour
  else
    local web
    web=$(setting "$config" web_port)
    "$parlour" serve --host 127.0.0.1 --port 0 --web-host 127.0.0.1 ${web:+--web-port 0} \
      >"$scratch/log" 2>&1 </dev/null 9<&- &
    trial=$!
  fi
}

server_is_alive() {
  if [[ -n $service ]]; then systemctl is-active --quiet parlour; else kill -0 "$trial" 2>/dev/null; fi
}

stop_server() {
  if [[ -n $trial ]]; then
    kill "$trial" 2>/dev/null || true
    wait "$trial" || true
    trial=''
  elif [[ -n $service ]] && owns_unit; then
    systemctl stop parlour
  fi
}

await_server() {
  local deadline=$((SECONDS + 90))
  until "$parlour" status &>/dev/null; do
    if ! server_is_alive || ((SECONDS > deadline)); then
      if [[ -n $service ]]; then journalctl --unit parlour --lines 15 --no-pager || true; else cat "$scratch/log"; fi >&2
      fail "the server did not start"
    fi
    sleep 0.5
  done
  greeting=$("$release/bin/python" -I "$deploy/greet.py" "$config" ${trial:+127.0.0.1})
}

# The new version may have changed the database's format before it failed.
put_database_back() {
  local as_user=()
  [[ -z $service ]] || as_user=(setpriv --reuid "$user" --regid "$(id -g "$user")" --clear-groups)
  "${as_user[@]}" rm -f "$data"/parlour.db-{wal,shm}
  "${as_user[@]}" tar -xz -C "$data" parlour.db <"$backup"
}

undo() {
  set +e
  trap '' INT TERM HUP PIPE
  [[ -z $started ]] || stop_server
  [[ -z $started || -z $backup ]] || put_database_back
  [[ -z $switched ]] || put_files_back
  [[ -z $switched || -z $service ]] || systemctl daemon-reload
  [[ -z $site_opened ]] || systemctl reload-or-restart caddy
  [[ -z $was_running ]] || systemctl start parlour
  rm -rf "$scratch" ${release:+"$release"}
  if [[ -e $prefix/current ]]; then
    echo "install.sh: the upgrade failed, and the previous version is still in place." >&2
  else
    echo "install.sh: Parlour was not installed. Put that right and run this again." >&2
  fi
  exit 1
}

install_parlour() {
  check_prefix
  check_service
  ask_public_host
  find_python
  lock
  check_stopped

  release='' data='' backup='' trial='' switched='' started='' was_running='' site_opened=''
  scratch=$(mktemp -d)
  trap undo EXIT
  build_release
  # A config that the new version refuses is found while the old one still runs.
  [[ ! -f $config ]] || data=$(setting "$config" data_dir)
  draft_config
  draft_site
  find_caddy
  make_user
  go_live
  trap 'rm -rf "$scratch"' EXIT

  find "$prefix/releases" -mindepth 1 -maxdepth 1 ! -name "${release##*/}" -exec rm -rf {} +
  if [[ -n $service ]]; then
    mkdir -p "${link%/*}"
    [[ -e $link ]] || ln -sfn "$parlour" "$link"
    printf '\nParlour is running. %s\n' "$greeting"
    echo "Settings: $config, then: sudo systemctl restart parlour"
    echo "To look in: sudo parlour status, or: journalctl -u parlour"
  else
    printf '\nParlour is installed. Start it with: %q serve\n%s\n' "$parlour" "$greeting"
    [[ -z $domain ]] || printf 'Start Caddy beside it with: caddy run --config %q\n' "$site"
    echo "Settings: $config"
  fi
}

go_live() {
  if [[ -n $service ]] && owns_unit; then
    ! server_is_alive || was_running=yes
    stop_server
  fi
  # The version that wrote the data makes the backup, unless it is gone or a system upgrade took its Python.
  if "$parlour" --version &>/dev/null; then
    back_up
    switch_release
  else
    switch_release
    back_up
  fi
  start_server
  await_server
  open_site
  if [[ -n $service ]]; then systemctl enable --quiet parlour; else stop_server; fi
}

uninstall_parlour() {
  [[ -f $record ]] || fail "nothing is installed in $prefix; name the installation with --prefix"
  lock
  service=$(recorded user)
  check_stopped
  if owns_unit; then
    systemctl disable --quiet --now parlour
    rm "$unit"
    systemctl daemon-reload
  fi
  [[ -z $service ]] || close_site
  [[ $(readlink "$link") != "$parlour" ]] || rm "$link"
  rm -rf "$prefix/releases" "$prefix/current" "$parlour"
  rmdir "$prefix/bin" 2>/dev/null || true
  if [[ -z $purge ]]; then
    echo "Parlour is removed. Its config, data and backups are still in $prefix; --purge deletes them."
    return
  fi
  user=$(recorded made_user)
  [[ -z $user ]] || userdel "$user" || echo "install.sh: remove the user $user yourself" >&2
  rm -rf "$prefix/data" "$prefix/backups" "$config" "$site" "$record"
  rmdir "$prefix" 2>/dev/null || true
  echo "Parlour is removed, with its config, data and backups."
}

read_options "$@"
if [[ -n $uninstall ]]; then uninstall_parlour; else install_parlour; fi
