package io.schedlint.model.queue;

import java.util.List;
import io.schedlint.model.ObjectKey;
/** @param cohort its parent; empty for the root of a tree */
public record Cohort(ObjectKey key, String cohort, List<ResourceGroup> resourceGroups) implements QuotaHolder {}
