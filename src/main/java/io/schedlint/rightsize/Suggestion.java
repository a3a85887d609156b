package io.schedlint.rightsize;

import io.schedlint.advice.text.Prose;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Smaller requests for one pod set.
 *
 * @param pods how many of its pods have a node
 * @param containers the containers that were measured, whether or not they change
 * @param freed the resources that all of its pods together would free
 */
public record Suggestion(Workload part, int pods, List<Change> containers, Resources freed) {
    static final List<String> RESOURCES = List.of(Resources.CPU, Resources.MEMORY);

    /**
     * @param pointer the JSON pointer of the container in the workload's manifest
     * @param suggested equal to {@code requested} for a resource that does not change
     * @param history for how long the container was measured; zero for one sample
     */
    public record Change(
            String name, String pointer, Resources requested, Resources used, Resources suggested, Duration history) {
        public List<String> lowered() {
            return RESOURCES.stream()
                    .filter(resource -> requested.get(resource).exceeds(suggested.get(resource)))
                    .toList();
        }
    }

    public WorkloadName name() {
        return WorkloadName.of(part.key());
    }

    /** Such as "api's cpu from 2500m to 300m". */
    public String description() {
        List<String> phrases = new ArrayList<>();
        for (Change change : containers) {
            for (String resource : change.lowered()) {
                phrases.add(resource + (containers.size() > 1 ? " (container " + change.name() + ")" : "") + " from "
                        + Prose.amount(resource, change.requested().get(resource)) + " to "
                        + Prose.amount(resource, change.suggested().get(resource)));
            }
        }
        return part.name() + "'s " + String.join(" and ", phrases);
    }

    public Fix fix() {
        Manifest manifest = part.manifest();
        List<PatchOperation> ofPod = new ArrayList<>();
        PatchBuilder patching = manifest == null ? null : new PatchBuilder(manifest, part.source());
        for (Change change : containers) {
            for (String resource : change.lowered()) {
                String pointer = change.pointer() + "/resources/requests/" + resource;
                String amount = Prose.amount(resource, change.suggested().get(resource));
                if (patching != null) {
                    patching.set(pointer, amount);
                } else {
                    // A stored pod has no manifest here, but all of its requests are explicit, so a replace works.
                    ofPod.add(PatchOperation.replace(pointer, amount));
                }
            }
        }
        return new Fix("lower " + description(), Fix.Rank.CONCESSION, patching == null ? ofPod : patching.operations());
    }

    /** Whether its pods are in the Guaranteed QoS class now, which is evicted last and which they would lose. */
    public boolean endsGuarantee() {
        return part.template().spec().sizing().allContainers().stream()
                .allMatch(container -> RESOURCES.stream()
                        .allMatch(resource -> container.limits().has(resource)
                                && container
                                                .requests()
                                                .orElse(container.limits())
                                                .count(resource)
                                        == container.limits().count(resource)));
    }

    PodSpec applyTo(PodSpec spec) {
        Sizing sizing = spec.sizing();
        return spec.withSizing(Sizing.of(
                sizing.containers().stream().map(this::applyTo).toList(),
                sizing.initContainers().stream().map(this::applyTo).toList(),
                sizing.podRequests(),
                sizing.podLimits(),
                sizing.overhead()));
    }

    Resources freedFrom(PodSpec spec) {
        return spec.sizing().request().minus(applyTo(spec).sizing().request());
    }

    private Container applyTo(Container container) {
        Resources requests = container.requests();
        for (Change change : containers) {
            for (String resource : change.name().equals(container.name()) ? change.lowered() : List.<String>of()) {
                requests = requests.with(resource, change.suggested().get(resource));
            }
        }
        return container.withResources(requests, container.limits());
    }
}
