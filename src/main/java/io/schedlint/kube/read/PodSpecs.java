package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Priority;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.pod.Volume;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the spec of a pod or of a template. */
public final class PodSpecs {
    static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

    private static final String CONTAINER =
            "{name resources restartPolicy ports{containerPort hostPort hostIP protocol}}";

    static final String FIELDS = "spec{containers" + CONTAINER + " initContainers" + CONTAINER + """
             resources overhead nodeName nodeSelector affinity tolerations topologySpreadConstraints priority
            priorityClassName preemptionPolicy runtimeClassName schedulerName schedulingGates resourceClaims
            hostNetwork activeDeadlineSeconds volumes{name persistentVolumeClaim{claimName}
            awsElasticBlockStore{volumeID readOnly} gcePersistentDisk{pdName readOnly} iscsi{iqn readOnly}
            rbd{pool image readOnly} ephemeral{volumeClaimTemplate{"""
            + Storage.CLAIM_FIELDS + "}}}} " + SecurityContexts.FIELDS;

    static final String FIELDS_OF_POD = FIELDS + "metadata{annotations{openshift.io/scc}} ";

    /** By the type of a disk, the field that identifies it. */
    private static final Map<String, String> DISK_IDS =
            Map.of("awsElasticBlockStore", "volumeID", "gcePersistentDisk", "pdName", "iscsi", "iqn", "rbd", "image");

    private PodSpecs() {}

    /** @param counted maps a container as written to the one with the resources that it holds now */
    public static PodSpec read(Field spec, String nodeName, UnaryOperator<Container> counted, Interner interner) {
        return read(spec, nodeName, "", counted, interner);
    }

    /** Reads a stored pod, which must keep {@link #FIELDS_OF_POD}. */
    static PodSpec ofPod(Field pod, UnaryOperator<Container> counted, Interner interner) {
        return read(
                pod.get("spec"),
                "",
                Metadata.annotation(pod, "openshift.io/scc").word(),
                counted,
                interner);
    }

    private static PodSpec read(
            Field spec, String nodeName, String constraint, UnaryOperator<Container> counted, Interner interner) {
        boolean hostNetwork = spec.get("hostNetwork").flag();
        Function<Field, @Nullable Container> containers =
                container -> counted.apply(container(container, hostNetwork, false));
        Function<Field, @Nullable Container> initContainers =
                container -> counted.apply(container(container, hostNetwork, true));
        Sizing sizing = Sizing.of(
                spec.get("containers").list(containers),
                spec.get("initContainers").list(initContainers),
                spec.get("resources").get("requests").resources(),
                spec.get("resources").get("limits").resources(),
                spec.get("overhead").resources());
        NodeRules nodeRules = new NodeRules(
                nodeName,
                interner.share(spec.get("nodeSelector").textMap()),
                Selectors.nodeSelector(spec.get("affinity").get("nodeAffinity").get(REQUIRED)),
                interner.share(spec.get("tolerations").list(Selectors::toleration)));
        Priority priority = new Priority(
                spec.get("priorityClassName").word(),
                spec.get("priority").integer(),
                spec.get("preemptionPolicy").word());
        // A DaemonSet pod names its node, so no other pod has the same spec and interning it would be wasted.
        boolean unique = !nodeRules.affinity().isEmpty()
                && !nodeRules.affinity().get(0).fields().isEmpty();
        Interner whole = unique ? Interner.NONE : interner;
        return whole.share(new PodSpec(
                interner.share(sizing),
                whole.share(nodeRules),
                interner.share(podRules(spec)),
                spec.get("volumes").list(PodSpecs::volume),
                interner.share(priority),
                spec.get("runtimeClassName").word(),
                spec.get("schedulerName").word(PodSpec.DEFAULT_SCHEDULER),
                spec.get("schedulingGates").list(gate -> gate.get("name").word()),
                spec.get("resourceClaims").list(Devices::reference),
                hostNetwork,
                spec.get("activeDeadlineSeconds").isPresent(),
                interner.share(
                        SecurityContexts.read(spec.node(), !sizing.hostPorts().isEmpty(), constraint))));
    }

    private static Container container(Field container, boolean hostNetwork, boolean init) {
        Field resources = container.get("resources");
        return new Container(
                container.get("name").word(),
                resources.get("requests").resources(),
                resources.get("limits").resources(),
                container.get("ports").list(port -> hostPort(port, hostNetwork)),
                init && container.get("restartPolicy").text().equals("Always"));
    }

    private static @Nullable HostPort hostPort(Field port, boolean hostNetwork) {
        int number = port.get("hostPort").count(0);
        if (number == 0 && hostNetwork) {
            number = port.get("containerPort").count(0);
        }
        if (number == 0) {
            return null;
        }
        String address = port.get("hostIP").word();
        return new HostPort(
                number, port.get("protocol").oneOf("TCP", "UDP", "SCTP"), address.equals("0.0.0.0") ? "" : address);
    }

    private static PodRules podRules(Field spec) {
        Field affinity = spec.get("affinity").get("podAffinity");
        Field antiAffinity = spec.get("affinity").get("podAntiAffinity");
        Field spread = spec.get("topologySpreadConstraints");
        if (!affinity.isPresent() && !antiAffinity.isPresent() && !spread.isPresent()) {
            return PodRules.NONE;
        }
        return new PodRules(
                affinity.get(REQUIRED).list(PodSpecs::term),
                antiAffinity.get(REQUIRED).list(PodSpecs::term),
                spread.list(PodSpecs::hardConstraint),
                prefersAcrossNamespaces(affinity) || prefersAcrossNamespaces(antiAffinity));
    }

    private static AffinityTerm term(Field term) {
        return new AffinityTerm(
                Selectors.labelSelector(term.get("labelSelector")),
                term.get("topologyKey").required().word(),
                term.get("namespaces").words(),
                Selectors.labelSelector(term.get("namespaceSelector")),
                term.get("matchLabelKeys").words(),
                term.get("mismatchLabelKeys").words());
    }

    private static boolean prefersAcrossNamespaces(Field affinity) {
        for (Field preference : affinity.get(PREFERRED).elements()) {
            Field term = preference.get("podAffinityTerm");
            if (!term.get("namespaces").elements().isEmpty()
                    || term.get("namespaceSelector").isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable SpreadConstraint hardConstraint(Field constraint) {
        if (constraint
                .get("whenUnsatisfiable")
                .oneOf("DoNotSchedule", "ScheduleAnyway")
                .equals("ScheduleAnyway")) {
            return null;
        }
        return new SpreadConstraint(
                constraint.index(),
                positive(constraint.get("maxSkew").required()),
                constraint.get("topologyKey").required().word(),
                Selectors.labelSelector(constraint.get("labelSelector")),
                positive(constraint.get("minDomains")),
                constraint.get("nodeAffinityPolicy").oneOf("Honor", "Ignore").equals("Honor"),
                constraint.get("nodeTaintsPolicy").oneOf("Ignore", "Honor").equals("Honor"),
                constraint.get("matchLabelKeys").words());
    }

    private static int positive(Field field) {
        int count = field.count(1);
        if (count == 0) {
            field.expected("1 or more");
        }
        return Math.max(1, count);
    }

    private static @Nullable Volume volume(Field volume) {
        Field claim = volume.get("persistentVolumeClaim");
        if (claim.isPresent()) {
            return new Volume.Claimed(
                    volume.get("name").word(), claim.get("claimName").required().text());
        }
        Field ephemeral = volume.get("ephemeral");
        if (ephemeral.isPresent()) {
            return new Volume.Ephemeral(
                    volume.get("name").word(), Storage.claimSpec(ephemeral.get("volumeClaimTemplate")));
        }
        for (Map.Entry<String, String> type : DISK_IDS.entrySet()) {
            Field disk = volume.get(type.getKey());
            if (disk.isPresent()) {
                String pool = type.getKey().equals("rbd") ? disk.get("pool").word("rbd") + "/" : "";
                return new Volume.Disk(
                        volume.get("name").word(),
                        type.getKey(),
                        pool + disk.get(type.getValue()).text(),
                        disk.get("readOnly").flag());
            }
        }
        return null;
    }
}
