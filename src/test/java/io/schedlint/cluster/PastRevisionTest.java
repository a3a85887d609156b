package io.schedlint.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Fingerprint;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Crowd;
import java.util.List;
import org.junit.jupiter.api.Test;

class PastRevisionTest {
    private static Workload replicaSet(int replicas) {
        ClusterView view = Crowd.view(
                Crowd.replicaSet("web", 1, replicas, Crowd.CONTAINER).replace("hash\":\"web-", "hash\":\""),
                Crowd.replicaSet("web", 2, 0, Crowd.CONTAINER));
        return view.workload(new ObjectKey(Kind.REPLICA_SET, "shop", "web-1"));
    }

    @Test
    void itComesBackWithAllButItsSelector() {
        assertThat(replicaSet(0))
                .usingRecursiveComparison()
                .withEqualsForType(Object::equals, Fingerprint.class)
                .ignoringFields("podSets.template.selector")
                .isEqualTo(replicaSet(1).scaledTo(0));
    }

    @Test
    void aHashThatDoesNotEndItsNameComesBackToo() {
        ClusterView view = Crowd.view(
                Crowd.replicaSet("web", 1, 0, Crowd.CONTAINER), Crowd.replicaSet("web", 2, 0, Crowd.CONTAINER));

        assertThat(view.list(Kind.REPLICA_SET, Workload.class))
                .extracting(set -> set.template().labels().get("pod-template-hash"))
                .containsExactly("web-1", "web-2");
    }

    @Test
    void itsOwnerHasItOnceThroughAScaleUpAndDown() {
        ClusterView view = Crowd.view(Crowd.workload("Deployment", "web", 1, "", Crowd.CONTAINER));
        Workload owner = view.workload(new ObjectKey(Kind.DEPLOYMENT, "shop", "web"));
        for (int replicas : List.of(0, 2, 0)) {
            view = view.edit().put(replicaSet(replicas)).build();
            assertThat(view.ownedBy(owner)).containsExactly(replicaSet(replicas));
        }
        assertThat(view.edit().remove(replicaSet(0).key()).build().ownedBy(owner))
                .isEmpty();
    }
}
