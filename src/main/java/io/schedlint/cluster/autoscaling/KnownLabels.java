package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Labels;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Requirement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a requirement that a pool does not restrict against known zones, instance types and label keys. */
public final class KnownLabels {
    private static final int MOST_VALUES = 20;
    private static final String AWS = """
        instance-category instance-family instance-generation instance-size instance-cpu instance-cpu-manufacturer instance-memory
        instance-cpu-sustained-clock-speed-mhz instance-hypervisor instance-encryption-in-transit-supported instance-local-nvme
        instance-ebs-bandwidth instance-network-bandwidth instance-capability-flex instance-tenancy instance-gpu-name
        instance-gpu-manufacturer instance-gpu-count instance-gpu-memory instance-accelerator-name instance-accelerator-count
        instance-accelerator-manufacturer capacity-reservation-id capacity-reservation-type placement-group-id""";
    private static final Map<String, String> BY_PREFIX = Map.of(
            "karpenter.k8s.aws/",
            AWS,
            "eks.amazonaws.com/",
            AWS,
            "karpenter.azure.com/",
            """
            sku-name sku-family sku-series sku-version sku-cpu sku-memory sku-networking-accelerated sku-storage-premium-capable
            sku-storage-ephemeralos-maxsize sku-gpu-name sku-gpu-manufacturer sku-gpu-count placement-scope""",
            "cloud.google.com/",
            "compute-class machine-family gke-accelerator gke-accelerator-count gke-spot gke-nodepool gke-tpu-accelerator",
            "topology.kubernetes.io/",
            "zone region",
            "topology.k8s.aws/",
            "zone-id");

    /** Known values, by the last part of the key. New ones appear every year, so these only serve to spot typos. */
    private static final Map<String, List<String>> VALUES = Map.of(
            "instance-cpu-manufacturer", List.of("intel", "amd", "aws"),
            "instance-gpu-manufacturer", List.of("nvidia", "amd", "habana"),
            "instance-gpu-name", List.of("t4", "t4g", "a10g", "l4", "l40s", "v100", "a100", "h100", "h200"),
            "instance-hypervisor", List.of("nitro", "xen"),
            "gke-accelerator",
                    List.of(
                            "nvidia-tesla-t4",
                            "nvidia-tesla-p4",
                            "nvidia-tesla-p100",
                            "nvidia-tesla-v100",
                            "nvidia-tesla-a100",
                            "nvidia-l4",
                            "nvidia-a100-80gb",
                            "nvidia-h100-80gb"));

    private final NodeTable nodes;
    private final Set<String> keys;

    public KnownLabels(NodeTable nodes) {
        this.nodes = nodes;
        keys = new TreeSet<>(nodes.labelKeys());
        keys.add(Labels.INSTANCE_TYPE);
        BY_PREFIX.forEach((prefix, names) -> Stream.of(names.split("\\s+")).forEach(name -> keys.add(prefix + name)));
    }

    /** Whether it looks like a typo of a known label, or names a zone or region outside the cluster's region. */
    public boolean isUnlikely(Requirement wanted) {
        String key = Labels.stable(wanted.key());
        boolean isPlace =
                wanted.operator() == Requirement.Operator.IN && (key.equals(Labels.ZONE) || key.equals(Labels.REGION));
        return mended(wanted) != null
                || (isPlace && wanted.values().stream().allMatch(place -> isInOtherRegion(key, place)));
    }

    /** The requirement with its typo corrected; null unless it looks like a typo of a known label. */
    public @Nullable Requirement mended(Requirement wanted) {
        String key = Labels.stable(wanted.key());
        if (wanted.accepts(null)) {
            return null;
        }
        if (!keys.contains(key)) {
            String meant = NearMiss.misspelt(key, List.copyOf(keys));
            return meant == null ? null : new Requirement(meant, wanted.operator(), wanted.values());
        }
        if (wanted.operator() != Requirement.Operator.IN || wanted.values().size() > MOST_VALUES) {
            return null;
        }
        List<String> meant = wanted.values().stream()
                .map(value -> meant(key, value))
                .filter(Objects::nonNull)
                .toList();
        return meant.isEmpty() || meant.size() < wanted.values().size()
                ? null
                : new Requirement(wanted.key(), wanted.operator(), meant);
    }

    private @Nullable String meant(String key, String value) {
        LabelIndex index = nodes.label(key);
        boolean isType = key.equals(Labels.INSTANCE_TYPE);
        if (index.nodesWith(value) > 0
                || key.equals(Labels.HOSTNAME)
                || (isType && InstanceType.parse(value) != null)) {
            return null;
        }
        if (key.endsWith("/instance-size")) {
            return InstanceType.isSize(value) ? null : NearMiss.misspelt(value, InstanceType.SIZES);
        }
        int dot = value.indexOf('.');
        String size = isType && dot > 0 ? NearMiss.misspelt(value.substring(dot + 1), InstanceType.SIZES) : null;
        String type = size == null ? "" : value.substring(0, dot + 1).toLowerCase(Locale.ROOT) + size;
        if (InstanceType.parse(type) != null) {
            return type;
        }
        String meant = NearMiss.misspelt(value, List.copyOf(candidates(key, value)));
        return value.equals(meant) ? null : meant;
    }

    private Set<String> candidates(String key, String value) {
        Set<String> candidates = new TreeSet<>(nodes.label(key).values());
        candidates.addAll(VALUES.getOrDefault(key.substring(key.indexOf('/') + 1), List.of()));
        String lower = value.toLowerCase(Locale.ROOT);
        if (key.endsWith("/instance-family") && InstanceType.of(lower, "") != null && !lower.equals(value)) {
            candidates.add(lower);
        }
        if (key.equals(Labels.ZONE) && lower.matches(".*[a-z]")) {
            // The zone that was meant may have no node yet.
            nodes.label(key)
                    .values()
                    .forEach(zone -> candidates.add(zone.replaceFirst("[a-z]$", lower.substring(lower.length() - 1))));
        }
        return candidates;
    }

    /** A zone's name is that of its region, and a letter or a digit. */
    private boolean isInOtherRegion(String key, String place) {
        List<String> known = nodes.label(key).values();
        return !known.isEmpty()
                && known.stream()
                        .noneMatch(other -> key.equals(Labels.ZONE)
                                ? place.matches(Pattern.quote(other.replaceFirst("-?.$", "")) + ".+")
                                : place.equals(other));
    }
}
