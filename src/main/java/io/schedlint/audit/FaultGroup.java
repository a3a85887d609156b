package io.schedlint.audit;

import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.workloads.Fault;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The workloads that fail for the same reason.
 *
 * @param id derived from the finding's code and what it involves, so it is stable across audits and wordings
 * @param summary the faults' common message, or the code's summary if their messages differ
 */
public record FaultGroup(String id, Code code, String summary, List<Fault> faults) {

    private static final Set<Code> BY_NAMESPACE =
            EnumSet.of(Code.QUOTA_EXCEEDED, Code.QUOTA_UNSPECIFIED, Code.LIMIT_RANGE, Code.NAMESPACE_SELECTOR);

    private record Key(Code code, List<String> involved) {
        String id() {
            String digest = UUID.nameUUIDFromBytes(String.join("\n", involved).getBytes(StandardCharsets.UTF_8))
                    .toString();
            return code.title() + (involved.isEmpty() ? "" : "-" + digest.substring(0, digest.indexOf('-')));
        }
    }

    /** The groups are in the order of their first faults. */
    public static List<FaultGroup> group(List<Fault> faults) {
        Map<Key, List<Fault>> groups = new LinkedHashMap<>();
        for (Fault fault : faults) {
            groups.computeIfAbsent(key(fault), unused -> new ArrayList<>()).add(fault);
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

    private static Key key(Fault fault) {
        Finding main = fault.mainFinding();
        if (main == null) {
            return new Key(Code.VIEW_INCOMPLETE, List.of());
        }
        if (BY_NAMESPACE.contains(main.code())) {
            return new Key(main.code(), List.of(fault.name().namespace()));
        }
        return new Key(main.code(), main.involved());
    }

    private static String message(Fault fault) {
        Finding main = fault.mainFinding();
        return main == null ? "" : main.message();
    }
}
