# How the JVM is started. A class archive must be written the same way.
# shellcheck shell=bash disable=SC2034

fail() {
  echo "schedlint: $1" >&2
  exit 2
}

# The JVM's own warnings would otherwise go to standard output, among the results.
common=(-Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:+UseSerialGC)
# On small input a command ends before the optimising compiler pays off. The heap grows only as far as the input needs.
short=(-XX:TieredStopAtLevel=1 -Xms96m -Xmn48m -Xmx2g -XX:MinHeapFreeRatio=20)
# The caps keep the whole process under 512 MiB. A review leaves little behind, so a large eden makes pauses rare and no
# longer. By default a full collection leaves a twentieth of the heap dead, which would count as in use. With the
# default inlining the compiler holds a core for the first minute, and tens of MiB for good.
server=(-Xms128m -Xmn64m -XX:SurvivorRatio=14 -Xmx288m -XX:MarkSweepDeadRatio=0 -Xss512k -XX:MaxDirectMemorySize=64m
  -XX:ReservedCodeCacheSize=64m -XX:MaxInlineLevel=5 -XX:FreqInlineSize=150 -XX:InlineSmallCode=1000
  -XX:+ExitOnOutOfMemoryError)
# Reviews come seldom, so each finds the processor's caches cold, and looking up small pages costs a tenth of its time.
huge_pages=/sys/kernel/mm/transparent_hugepage/enabled
if [[ -r $huge_pages ]] && read -r huge_pages <$huge_pages && [[ $huge_pages == *'[madvise]'* ]]; then
  server+=(-XX:+UseTransparentHugePages)
fi

# Sets opened_jar. JDK 17 ties an archive to the jar's path, and a descriptor's path is the same in any folder.
open_jar() {
  opened_jar=$1
  if [[ -d /proc/self/fd ]] && exec 199<"$1"; then opened_jar=/proc/self/fd/199; fi
}
