# The launcher's part in a checkout: sets java, jar and archive, and builds what is missing or older than its sources.
# shellcheck shell=bash disable=SC2154

jar=${SCHEDLINT_JAR:-$root/target/schedlint.jar}
archive=${jar%.jar}.jsa
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
  fail "cannot find ${JAVA_HOME:+$JAVA_HOME/bin/}java: install a JDK, 17 or later, or set JAVA_HOME"

jar_is_outdated() {
  [[ ! -f $jar ]] ||
    [[ -f $root/pom.xml && -n $(find "$root/pom.xml" "$root/src/main" "$root/docs/findings.md" "$root/deploy/files/workload-kinds.yaml" -newer "$jar" -print -quit 2>/dev/null) ]]
}

build() {
  command -v mvn >/dev/null || fail "cannot find mvn, which is needed to build $jar"
  echo "schedlint: building $jar" >&2
  # Maven leaves the classes and resources of deleted files behind.
  rm -rf "$root/target/classes"
  (cd "$root" && mvn -B -q -ntp -Dquick -Dstyle.color=never package) </dev/null >&2 || {
    rm -f "$jar"
    fail "the build failed"
  }
}

# An archive serves one JVM and one jar.
archive_is_current() {
  local its_java its_jar
  [[ $archive -nt $jar && $archive -nt $root/bin/lib/jvm.sh && -f $archive.for ]] &&
    { read -r its_java && read -r its_jar; } <"$archive.for" && [[ $its_java -ef $java && $its_jar == "$jar" ]]
}

# Only of `check`, since every build waits for it.
renew_archive() {
  # shellcheck source=bin/lib/archive.sh
  source "$root/bin/lib/archive.sh"
  write_archive "$java" "$jar" "$archive.new" rehearse_check >/dev/null 2>&1 || rm -f "$archive.new"
  # Where this JVM cannot make one, an empty file saves trying again on every run.
  touch "$archive.new"
  mv -f "$archive.new" "$archive"
  printf '%s\n' "$java" "$jar" >"$archive.for"
}

# A link is made atomically, and names its owner, so that a lock left by a killed build can be taken over.
lock=$root/target/build.lock
acquire_lock() {
  local owner announced=
  until ln -s $$ "$lock" 2>/dev/null; do
    owner=$(readlink "$lock") || continue
    if ! kill -0 "$owner" 2>/dev/null; then
      [[ $(readlink "$lock") != "$owner" ]] || rm -f "$lock"
      continue
    fi
    [[ -n $announced ]] || echo "schedlint: waiting for the build in process $owner" >&2
    announced=yes
    sleep 0.5
  done
}

if [[ -z ${SCHEDLINT_JAR:-} ]] && { [[ -L $lock ]] || ! archive_is_current || jar_is_outdated; }; then
  if mkdir -p "$root/target" 2>/dev/null && [[ -w $root/target ]]; then
    acquire_lock
    trap 'rm -f "$lock"' EXIT
    if jar_is_outdated; then build; fi
    archive_is_current || renew_archive
    rm -f "$lock"
    trap - EXIT
  elif jar_is_outdated && [[ -f $jar ]]; then
    echo "schedlint: $root is read-only, so running a jar that is older than its sources" >&2
  fi
fi
# Given an archive that it must refuse, the JVM would not use its own either.
[[ $archive -nt $jar ]] || archive=
