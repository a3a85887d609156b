package io.schedlint.model.device;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.storage.ClaimRefusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ResourceClaim, or a ResourceClaimTemplate.
 *
 * @param ownerPod the pod that it was generated for from a template, and is deleted with; empty for none
 * @param users the names of the pods that it is reserved for
 * @param refusal why the API server will not create a manifest's claim; null if it will
 */
public record DeviceClaim(
        ObjectKey key,
        DeviceNeeds needs,
        String ownerPod,
        @Nullable Allocation allocation,
        List<String> users,
        boolean deleting,
        @Nullable ClaimRefusal refusal)
        implements ClusterObject {
    public static final int MOST_USERS = 256;

    /** @param devices the devices that other claims cannot use */
    public record Allocation(List<Device.Id> devices, DeviceReach reach) {}

    public static DeviceClaim unallocated(ObjectKey key, DeviceNeeds needs, String ownerPod) {
        return new DeviceClaim(key, needs, ownerPod, null, List.of(), false, null);
    }

    public boolean isTemplate() {
        return key.kind().equals(Kind.RESOURCE_CLAIM_TEMPLATE);
    }

    /** Such as "ResourceClaimTemplate one-gpu". */
    public String title() {
        return key.kind().title() + " " + key.name();
    }

    public DeviceClaim with(@Nullable Allocation other, List<String> otherUsers) {
        return new DeviceClaim(key, needs, ownerPod, other, otherUsers, deleting, refusal);
    }

    /** The spec is immutable, so this returns the claim as if it had been deleted and recreated. */
    public DeviceClaim with(DeviceNeeds other) {
        return unallocated(key, other, ownerPod);
    }

    public DeviceClaim refused(ClaimRefusal why) {
        return new DeviceClaim(key, needs, ownerPod, allocation, users, deleting, why);
    }

    /** The claim after one of its pods is renamed. A claim that was generated for that pod is renamed too. */
    public DeviceClaim renaming(String pod, String other) {
        boolean isOwn = ownerPod.equals(pod);
        return new DeviceClaim(
                isOwn ? new ObjectKey(key.kind(), key.namespace(), other + "/" + key.name()) : key,
                needs,
                isOwn ? other : ownerPod,
                allocation,
                users.stream().map(user -> user.equals(pod) ? other : user).toList(),
                deleting,
                refusal);
    }
}
