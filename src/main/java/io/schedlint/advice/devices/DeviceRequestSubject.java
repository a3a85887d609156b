package io.schedlint.advice.devices;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.devices.DeviceRequestOption;
import io.schedlint.filter.devices.DevicesByNode;
import io.schedlint.filter.devices.PodDeviceClaim;
import io.schedlint.model.Quantity;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One request in one of the pod's ResourceClaims, with the wording and edits that findings and remedies need. */
record DeviceRequestSubject(Evidence evidence, PodDeviceClaim need, DeviceRequestOption choice) {
    static String field(Evidence evidence, PodDeviceClaim need) {
        return need.index() < 0
                ? RequestShare.field(evidence, need.resource())
                : evidence.field("resourceClaims/" + need.index());
    }

    /** A claim's spec is immutable, so it is re-created. The change builds on the earlier steps of the fix. */
    static void rewrite(
            Remedies fix,
            DeviceClaim claim,
            Fix.Rank rank,
            String how,
            String effect,
            UnaryOperator<DeviceNeeds> change) {
        fix.rewrite(rank, "re-create " + claim.title() + " " + how, effect, view -> {
            DeviceClaim current = Objects.requireNonNull(view.find(claim.key(), DeviceClaim.class));
            return current.with(change.apply(current.needs()));
        });
    }

    /** Such as "8 on 2 nodes", or "4" if they are on one. */
    static String countAndNodes(List<Device> devices) {
        long nodes = devices.stream()
                .map(Device::reach)
                .filter(DeviceReach::isLocal)
                .distinct()
                .count();
        return devices.size() + (nodes > 1 ? " on " + nodes + " nodes" : "");
    }

    DeviceRequest request() {
        return choice.request();
    }

    DeviceInventory inventory() {
        return evidence.view().devices().inventory();
    }

    DevicesByNode byNode() {
        return evidence.chain().devices().byNode();
    }

    /** The devices that the DeviceClass selects, without the request's own selectors. */
    SelectorMatches ofClass() {
        return inventory().matching(choice.deviceClass(), List.of());
    }

    List<Device> devices(IntStream numbers) {
        return numbers.mapToObj(inventory()::device).toList();
    }

    IntStream matchingOn(int node) {
        return IntStream.of(byNode().devicesOn(node)).filter(choice.matches()::mayHave);
    }

    /** Names the request, as the subject of a sentence. */
    String title() {
        return need.index() < 0
                ? "the request for " + need.resource()
                : (isAlone() ? "" : "request " + request().name() + " of ")
                        + need.claim().title();
    }

    /** Such as "2 matching devices of class gpu". */
    String what() {
        return (request().wantsAll()
                        ? "all " + noun() + "s"
                        : Prose.count(request().count(), noun())) + " of class "
                + request().className();
    }

    String noun() {
        return request().selectors().isEmpty() ? "device" : "matching device";
    }

    Cause cause(Code code) {
        return Cause.of(code, field(evidence, need));
    }

    /** Does nothing for the claim of an extended resource, which is generated and cannot be edited. */
    void change(Remedies fix, Fix.Rank rank, String how, String effect, UnaryOperator<DeviceRequest> change) {
        if (need.index() >= 0) {
            rewrite(
                    fix,
                    need.claim(),
                    rank,
                    how + (isAlone() ? "" : " in request " + request().name()),
                    effect,
                    needs -> needs.changing(request().name(), change));
        }
    }

    void askFor(int fewer, Remedies fix) {
        String counts = fewer + " instead of " + request().count();
        String cost = "each pod gets fewer devices";
        change(
                fix,
                Fix.Rank.CONCESSION,
                "with count " + counts,
                cost,
                request -> request.count() == request().count() ? request.withCount(fewer) : request);
        RequestShare part = need.index() < 0 ? RequestShare.largest(evidence, need.resource()) : null;
        if (part != null
                && !part.isInjected()
                && part.amount(need.resource()).units() == request().count()) {
            PatchBuilder patch = fix.patch();
            part.setRequest(patch, need.resource(), Quantity.of(fewer));
            fix.concede("request %s %s for %s".formatted(need.resource(), counts, part.title()), cost, patch);
        }
    }

    /** Pods that share a claim need only one new node in total. */
    void addNodes(NodeSet models, Device device, int more, String how, Remedies fix) {
        new NewNodes(evidence, models, fix)
                .withMore(
                        need.isShared() ? 1 : evidence.missing(),
                        Collections.nCopies(Math.min(DeviceNeeds.MOST_DEVICES, more), device),
                        how);
    }

    private boolean isAlone() {
        return need.choices().count() == 1;
    }
}
