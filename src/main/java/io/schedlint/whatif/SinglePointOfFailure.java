package io.schedlint.whatif;

import io.schedlint.workloads.WorkloadName;
import java.util.SortedSet;

/** A workload that the loss of any one of these nodes or zones would leave with a pod that has nowhere to go. */
public record SinglePointOfFailure(WorkloadName name, SortedSet<String> nodes, SortedSet<String> zones) {}
