package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.policy.SccGrant;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchBuilder;
import java.util.List;
import java.util.stream.Stream;

/** Explains ids that OpenShift's default security context constraint refuses. */
final class OpenShiftCauses {
    private OpenShiftCauses() {}

    static Cause of(Evidence evidence, Refusal.IdsOutOfRange refusal) {
        String namespace = evidence.workload().namespace();
        List<Refusal.IdsOutOfRange.Id> ids = refusal.ids();
        List<String> values =
                ids.stream().map(id -> name(id) + " " + id.value()).distinct().toList();
        String fields =
                Prose.list(ids.stream().map(OpenShiftCauses::name).distinct().toList());
        List<String> ranges = ids.stream()
                .flatMap(id -> id.allowed().ranges().stream())
                .map(range -> range.first() + " to " + range.last())
                .distinct()
                .toList();
        boolean needsRoot = evidence.pod().spec().security().users().stream().anyMatch(user -> user.id() == 0);
        String constraint = needsRoot ? "anyuid" : "nonroot-v2";
        String account = evidence.workload().template().traits().serviceAccount();
        return Cause.of(Code.ID_RANGE, evidence.field(ids.get(0).path()))
                .saying(
                        "no pod is created: the template sets %s, but OpenShift's default security context constraint allows only the ids of namespace %s, which %s"
                                .formatted(
                                        Prose.list(values),
                                        namespace,
                                        ranges.isEmpty() ? "will be above 1000000000" : "are " + Prose.list(ranges)))
                .hint(
                        "let OpenShift assign the ids",
                        "grant the pod's ServiceAccount the constraint " + constraint
                                + "; schedlint cannot see existing grants")
                .curedBy(fix -> {
                    PatchBuilder patch = fix.patch();
                    boolean hasUser = ids.stream().anyMatch(id -> name(id).equals("runAsUser"));
                    // A container that loses its own runAsUser would get the pod's.
                    Stream.concat(
                                    ids.stream().map(Refusal.IdsOutOfRange.Id::path),
                                    Stream.ofNullable(hasUser ? "securityContext/runAsUser" : null))
                            .distinct()
                            .forEach(path -> patch.remove(evidence.field(path)));
                    fix.concede(
                            "remove " + fields,
                            "OpenShift assigns the ids and the image must work under any user",
                            patch);
                    fix.store(
                            "run oc adm policy add-scc-to-user %s -z %s -n %s"
                                    .formatted(constraint, account.isEmpty() ? "default" : account, namespace),
                            view -> new SccGrant(new ObjectKey(Kind.ROLE_BINDING, namespace, constraint)));
                });
    }

    private static String name(Refusal.IdsOutOfRange.Id id) {
        return id.path().substring(id.path().lastIndexOf('/') + 1);
    }
}
