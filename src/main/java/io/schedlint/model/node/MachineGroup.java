package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;

/** A Cluster API MachineDeployment, MachineSet or MachinePool that has both of the autoscaler's size annotations. */
public record MachineGroup(ObjectKey key, DeclaredPool pool, int replicas) implements ClusterObject {}
