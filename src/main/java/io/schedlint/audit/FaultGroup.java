package io.schedlint.audit;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The workloads that fail for one reason.
 *
 * @param id the same in every audit
 * @param summary their common message, or the code's summary where the figures differ
 */
public record FaultGroup(String id, Code code, String summary, List<Fault> faults) {
    /** Their messages name something in the cluster, and another message means another thing to mend. */
    private static final Set<Code> BY_MESSAGE = EnumSet.of(
            Code.SELECTOR_KEY,
            Code.SELECTOR_VALUE,
            Code.SELECTOR_COMBINATION,
            Code.NODE_NAME,
            Code.NODE_UNAVAILABLE,
            Code.TAINT,
            Code.TOPOLOGY_KEY,
            Code.PRIORITY_CLASS,
            Code.RUNTIME_CLASS,
            Code.OTHER_SCHEDULER,
            Code.VIEW_INCOMPLETE);

    private static final Set<Code> BY_NAMESPACE =
            EnumSet.of(Code.QUOTA_EXCEEDED, Code.QUOTA_UNSPECIFIED, Code.LIMIT_RANGE, Code.NAMESPACE_SELECTOR);

    private record Key(Code code, String detail) {
        String id() {
            String digest = UUID.nameUUIDFromBytes(detail.getBytes(StandardCharsets.UTF_8))
                    .toString();
            return code.title() + (detail.isEmpty() ? "" : "-" + digest.substring(0, digest.indexOf('-')));
        }
    }

    /** In the order of each cause's first fault. */
    public static List<FaultGroup> group(List<Fault> faults) {
        Map<Key, List<Fault>> groups = new LinkedHashMap<>();
        for (Fault fault : faults) {
            Finding main = fault.mainFinding();
            Code code = main == null ? Code.VIEW_INCOMPLETE : main.code();
            String scope = BY_NAMESPACE.contains(code) ? fault.name().namespace() : "";
            groups.computeIfAbsent(
                            new Key(code, BY_MESSAGE.contains(code) ? message(fault) : scope),
                            unused -> new ArrayList<>())
                    .add(fault);
        }
        List<FaultGroup> causes = new ArrayList<>();
        groups.forEach((key, members) -> {
            String first = message(members.get(0));
            boolean isShared = !first.isEmpty()
                    && members.stream().allMatch(fault -> message(fault).equals(first));
            causes.add(new FaultGroup(
                    key.id(), key.code(), isShared ? first : key.code().summary(), members));
        });
        return causes;
    }

    private static String message(Fault fault) {
        Finding main = fault.mainFinding();
        return main == null ? "" : main.message();
    }
}
