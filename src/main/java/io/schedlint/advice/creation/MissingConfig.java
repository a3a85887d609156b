package io.schedlint.advice.creation;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.NearMiss;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.SccGrant;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.workload.ConfigNames;
import io.schedlint.model.workload.ConfigProducer;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.ManifestField;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes the Secrets and ConfigMaps that a release's pods need and that are seen to be missing. Something else may yet
 * create them, so they never change a verdict.
 */
public final class MissingConfig {
    private static final int MOST_NOTES = 5;

    /** The control plane, or an add-on, puts these ConfigMaps into every namespace. */
    private static final Set<String> PUBLISHED =
            Set.of("kube-root-ca.crt", "openshift-service-ca.crt", "istio-ca-root-cert");

    /** Any other custom resource may have an operator that creates a Secret or a ConfigMap for it. */
    private static final Pattern INERT_GROUPS = Pattern.compile(
            "[a-z]*|([a-z.]+\\.)?k8s\\.io|monitoring\\.coreos\\.com|keda\\.sh|karpenter\\..*|(networking|security)\\.istio\\.io|traefik\\.io|cilium\\.io|route\\.openshift\\.io");

    private static final Set<String> INERT_KINDS =
            Set.of("SecretStore", "ClusterSecretStore", "Issuer", "ClusterIssuer");

    private final ClusterView view;
    private final ConfigNames cluster;
    private final Set<ObjectKey> supplied;
    private final List<ConfigProducer> producers = new ArrayList<>();

    /** The Jobs, hooks and custom resources of the release, of which it is not known what they create. */
    private final Set<ObjectKey> unknownProducers = new HashSet<>();

    /** @param keys those of all the release's objects that are not workloads, of whatever kind */
    public MissingConfig(ClusterView view, ConfigNames cluster, List<ClusterObject> objects, Set<ObjectKey> keys) {
        this.view = view;
        this.cluster = cluster;
        supplied = keys;
        keys.stream().filter(MissingConfig::mayHaveOperator).forEach(unknownProducers::add);
        for (ClusterObject object : objects) {
            if (object instanceof ConfigProducer producer) {
                producers.add(producer);
                unknownProducers.remove(producer.key());
            } else if (object instanceof SccGrant || (object instanceof Workload workload && mayCreateAny(workload))) {
                unknownProducers.add(object.key());
            }
        }
    }

    private static boolean mayHaveOperator(ObjectKey key) {
        return !INERT_GROUPS.matcher(key.kind().group()).matches()
                && !INERT_KINDS.contains(key.kind().title());
    }

    /** A hook or a Job is the usual way to generate a password or a certificate. A test runs too late for that. */
    private static boolean mayCreateAny(Workload workload) {
        Manifest manifest = workload.manifest();
        String hook = manifest == null
                ? ""
                : ManifestField.of(manifest, "/metadata/annotations/helm.sh~1hook")
                        .text();
        boolean isArgoHook = manifest != null && manifest.has("/metadata/annotations/argocd.argoproj.io~1hook");
        WorkloadKind kind = WorkloadKinds.of(workload);
        return hook.isEmpty()
                ? isArgoHook || workload.operated() != null || (kind.ends() && kind.startsAtOnce())
                : hook.contains("install") || hook.contains("upgrade");
    }

    /** The judgement of one of the release's workloads, with a note for each object that it lacks. */
    public Judgement noted(Workload workload, Judgement judgement) {
        Manifest manifest = workload.manifest();
        // A workload cannot create what it needs in order to start.
        if (manifest == null
                || workload.operated() != null
                || judgement.wanted() == 0
                || !Collections.disjoint(workload.ignoredCodes(), Set.of("all", Code.CONFIG_MISSING.title()))
                || unknownProducers.stream().anyMatch(key -> !key.equals(workload.key()))) {
            return judgement;
        }
        List<Finding> findings = new ArrayList<>(judgement.findings());
        ConfigReference.in(ManifestField.of(manifest, workload.source().spec()), workload.namespace()).stream()
                .filter(reference -> !mayBeSupplied(reference.key()))
                .map(this::note)
                .filter(Objects::nonNull)
                .limit(MOST_NOTES)
                .forEach(findings::add);
        return judgement.with(judgement.verdict(), findings);
    }

    private boolean mayBeSupplied(ObjectKey key) {
        return supplied.contains(key)
                || (key.kind().equals(Kind.CONFIG_MAP) && PUBLISHED.contains(key.name()))
                || producers.stream().anyMatch(producer -> producer.mayCreate(key));
    }

    /** A namespace that does not exist yet is empty, but people fill it by hand, so only a near miss is noted there. */
    private @Nullable Finding note(ConfigReference reference) {
        ObjectKey key = reference.key();
        List<String> ofRelease = Stream.concat(
                        supplied.stream()
                                .filter(other -> other.kind().equals(key.kind())
                                        && other.namespace().equals(key.namespace()))
                                .map(ObjectKey::name),
                        producers.stream()
                                .filter(producer -> producer.kinds().contains(key.kind())
                                        && producer.key().namespace().equals(key.namespace()))
                                .flatMap(producer -> producer.names().stream()))
                .toList();
        boolean isNamespaceNew = view.count(Kind.NAMESPACE) > 0
                && view.find(ObjectKey.of(Kind.NAMESPACE, key.namespace()), Namespace.class) == null;
        if (!cluster.isMissing(key) && !(isNamespaceNew && NearMiss.misspelt(key.name(), ofRelease) != null)) {
            return null;
        }
        String meant = NearMiss.among(
                key.name(),
                Stream.concat(ofRelease.stream(), cluster.namesIn(key.kind(), key.namespace()).stream())
                        .toList());
        String elsewhere = supplied.stream()
                .filter(other -> other.kind().equals(key.kind()) && other.name().equals(key.name()))
                .map(other -> "these manifests create it in namespace " + other.namespace()
                        + ", but a pod can use it only from its own namespace")
                .findFirst()
                .orElse(null);
        return new Finding(
                Code.CONFIG_MISSING,
                Severity.NOTE,
                Cause.path(reference.pointer()),
                "the pod does not start until namespace %s has the %s %s, which these manifests do not create"
                        .formatted(key.namespace(), key.kind().title(), key.name()),
                elsewhere != null
                        ? elsewhere
                        : Prose.didYouMean(
                                meant, "create the " + key.kind().title() + " first, or add it to these manifests"));
    }
}
