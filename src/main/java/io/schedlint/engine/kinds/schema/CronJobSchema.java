package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Fields;
import java.util.List;

final class CronJobSchema extends JobSchema {
    CronJobSchema() {
        super(new ResourceNames(Kind.CRON_JOB, "cronjobs", "cj"), "/spec/jobTemplate/spec");
    }

    /** Its Jobs report their own missing pods. */
    @Override
    public Integer missingPods(Fields document) {
        return 0;
    }

    @Override
    public List<String> immutableFields() {
        return List.of();
    }

    @Override
    public boolean hasImmutableTemplate() {
        return false;
    }
}
