# Writes the class archive, from which later runs map classes instead of parsing the jar. It needs jvm.sh.
# shellcheck shell=bash disable=SC2154

samples=${BASH_SOURCE[0]%/*}/../warm-up

rehearse_check() { rehearse check --snapshot "$samples/cluster.json" -f "$samples/workloads.yaml"; }

# write_archive JAVA JAR ARCHIVE REHEARSAL...
# Each rehearsal is a function that calls rehearse with a command. The classes are listed first and archived after,
# because -XX:ArchiveClassesAtExit leaves out picocli, whose bytecode is too old for it.
write_archive() (
  jvm=$1 original=$2 output=$3
  scratch=$(mktemp -d) || exit
  trap 'rm -rf "$scratch"' EXIT
  open_jar "$original"
  # JDK 17 archives no class of a jar whose real path needs escaping in a URL.
  if [[ $opened_jar != "$original" ]] && cp -p "$original" "$scratch/schedlint.jar"; then open_jar "$scratch/schedlint.jar"; fi

  # shellcheck disable=SC2317 # The rehearsals call it.
  rehearse() {
    "$jvm" "${common[@]}" "${short[@]}" "-XX:DumpLoadedClassList=$scratch/$rehearsal.classes" -jar "$opened_jar" "$@"
  }
  for rehearsal in "${@:4}"; do
    "$rehearsal" </dev/null >/dev/null 2>&1 || true
  done
  # Each list numbers its classes from zero.
  sed 's/ id: [0-9]*$//' "$scratch"/*.classes | awk '!seen[$0]++' >"$scratch/all" &&
    "$jvm" -Xshare:dump "-XX:SharedClassListFile=$scratch/all" "-XX:SharedArchiveFile=$output" -cp "$opened_jar" </dev/null
)
