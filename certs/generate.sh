#!/usr/bin/env bash
# Makes a development CA and a serving certificate for `schedlint serve`.
set -euo pipefail

if [[ ${1:-} == -* ]]; then
  cat >&2 <<'USAGE'
usage: certs/generate.sh [FOLDER [DNS_NAME_OR_IP...]]

Writes ca.crt, ca.key, tls.crt and tls.key to FOLDER (default: certs/out). A CA that is already there is kept.
The default names are schedlint.schedlint.svc, localhost and 127.0.0.1.
USAGE
  [[ $1 == -h || $1 == --help ]] && exit 0
  exit 2
fi

folder=${1:-$(dirname "$0")/out}
names=("${@:2}")
[[ ${#names[@]} -gt 0 ]] || names=(schedlint.schedlint.svc localhost 127.0.0.1)

alternatives=
for name in "${names[@]}"; do
  if [[ $name =~ ^[0-9.]+$ || $name =~ ^[0-9a-fA-F]*:[0-9a-fA-F:]+$ ]]; then
    alternatives+=",IP:$name"
  elif [[ $name =~ ^[A-Za-z0-9*.-]+$ ]]; then
    alternatives+=",DNS:$name"
  else
    echo "'$name' is neither a DNS name nor an IP address" >&2
    exit 2
  fi
done

umask 077
mkdir -p "$folder"
cd "$folder"

# openssl reports progress on standard error; show it only when it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}
new_key=(-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -pkeyopt ec_param_enc:named_curve -nodes)

if [[ ! -f ca.crt || ! -f ca.key ]]; then
  quietly openssl req -new "${new_key[@]}" -subj "/CN=schedlint development CA" -keyout ca.key -out request.csr
  quietly openssl x509 -req -sha256 -days 3650 -in request.csr -signkey ca.key -out ca.crt \
    -extfile <(printf '%s\n' "basicConstraints=critical,CA:TRUE" "keyUsage=critical,keyCertSign" "subjectKeyIdentifier=hash")
fi
quietly openssl req -new "${new_key[@]}" -subj "/CN=schedlint" -keyout tls.key -out request.csr
quietly openssl x509 -req -sha256 -days 365 -in request.csr -CA ca.crt -CAkey ca.key -out tls.crt \
  -set_serial "0x$(openssl rand -hex 16)" \
  -extfile <(printf '%s\n' "subjectAltName=${alternatives#,}" "extendedKeyUsage=serverAuth,clientAuth" "authorityKeyIdentifier=keyid")
rm request.csr

echo "Wrote ca.crt, tls.crt and their keys to $PWD for ${names[*]}" >&2
