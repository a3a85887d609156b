package io.schedlint.whatif;

import io.schedlint.workloads.WorkloadName;
import java.util.SortedSet;

/** A workload that would have an unschedulable pod if any one of these nodes or zones were lost. */
public record SinglePointOfFailure(WorkloadName name, SortedSet<String> nodes, SortedSet<String> zones) {}
