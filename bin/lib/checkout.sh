# The launcher's part in a checkout: sets java and jar, and builds the jar if it is missing or older than its sources.
# shellcheck shell=bash disable=SC2034,SC2154

jar=${SCHEDLINT_JAR:-$root/target/schedlint.jar}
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

if [[ -z ${SCHEDLINT_JAR:-} ]] && { [[ -L $lock ]] || jar_is_outdated; }; then
  if mkdir -p "$root/target" 2>/dev/null && [[ -w $root/target ]]; then
    acquire_lock
    trap 'rm -f "$lock"' EXIT
    if jar_is_outdated; then build; fi
    rm -f "$lock"
    trap - EXIT
  elif jar_is_outdated && [[ -f $jar ]]; then
    echo "schedlint: $root is read-only, so the jar cannot be rebuilt; running the existing jar, which is older than its sources" >&2
  fi
fi
