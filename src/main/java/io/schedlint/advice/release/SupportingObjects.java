package io.schedlint.advice.release;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.admission.ObjectAdmission;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.ServiceAccount;
import io.schedlint.model.storage.Claim;
import io.schedlint.model.storage.CsiDriver;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.workload.VerticalScaler;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Applies a release's objects other than workloads: claims, classes, quotas, ServiceAccounts and namespaces. */
public final class SupportingObjects {
    private SupportingObjects() {}

    public static ClusterView applied(ClusterView cluster, List<ClusterObject> objects) {
        ViewEditor editor = cluster.edit();
        Map<ObjectKey, ClusterObject> newClaims = new LinkedHashMap<>();
        for (ClusterObject object : objects) {
            boolean isClaim = object instanceof Claim || object.key().kind().equals(Kind.RESOURCE_CLAIM);
            if (isClaim && cluster.find(object.key(), ClusterObject.class) == null) {
                newClaims.put(object.key(), object);
            } else if (!keepsItsBinding(cluster, object) && !isLeftOut(cluster, object)) {
                editor.put(withWhatIsStored(cluster, object));
            }
        }
        ClusterView view = editor.build();
        for (ClusterObject claim : newClaims.values()) {
            view = claim instanceof DeviceClaim devices
                    ? ObjectAdmission.creating(view, devices)
                    : ObjectAdmission.creating(view, (Claim) claim);
        }
        return view;
    }

    /** If the cluster's ServiceAccounts were not read, adding the release's would make the list look complete. */
    private static boolean isLeftOut(ClusterView cluster, ClusterObject object) {
        return object instanceof ServiceAccount && cluster.count(Kind.SERVICE_ACCOUNT) == 0;
    }

    /** Applying the manifest of a claim or volume that exists does not undo its binding. */
    private static boolean keepsItsBinding(ClusterView cluster, ClusterObject object) {
        ClusterObject stored = cluster.find(object.key(), ClusterObject.class);
        return (stored instanceof Claim claim && claim.bound())
                || (stored instanceof DeviceClaim devices && devices.allocation() != null)
                || (stored instanceof PersistentVolume volume && volume.claimRef() != null);
    }

    private static ClusterObject withWhatIsStored(ClusterView cluster, ClusterObject object) {
        ClusterObject existing = cluster.find(object.key(), ClusterObject.class);
        if (object instanceof DeviceClass applied && existing instanceof DeviceClass stored) {
            return new DeviceClass(applied.name(), applied.selectors(), applied.extendedResource(), stored.created());
        }
        if (object instanceof Quota quota
                && existing instanceof Quota stored
                && stored.scopes().equals(quota.scopes())) {
            return new Quota(quota.namespace(), quota.name(), quota.hard(), stored.used(), quota.scopes());
        }
        if (object instanceof Namespace applied && existing instanceof Namespace stored) {
            return applied.appliedOver(stored);
        }
        if (object instanceof VerticalScaler applied && existing instanceof VerticalScaler stored) {
            return applied.recommending(stored.recommended());
        }
        if (object instanceof CsiDriver driver && existing == null) {
            return driver.beingInstalled();
        }
        return object;
    }
}
