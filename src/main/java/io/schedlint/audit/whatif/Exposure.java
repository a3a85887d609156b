package io.schedlint.audit.whatif;

import io.schedlint.audit.WorkloadName;
import java.util.SortedSet;

/** A workload that the loss of any one of these nodes or zones would leave with a pod that has nowhere to go. */
public record Exposure(WorkloadName name, SortedSet<String> nodes, SortedSet<String> zones) {}
