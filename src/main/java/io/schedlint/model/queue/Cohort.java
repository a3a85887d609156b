package io.schedlint.model.queue;

import io.schedlint.model.ObjectKey;
import java.util.List;

/** @param cohort its parent; empty for the root of a tree */
public record Cohort(ObjectKey key, String cohort, List<ResourceGroup> resourceGroups) implements QuotaHolder {}
