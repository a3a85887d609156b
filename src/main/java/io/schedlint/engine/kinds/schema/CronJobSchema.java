package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Kind;
import io.schedlint.model.workload.Fields;

final class CronJobSchema extends JobSchema {
    CronJobSchema() {
        super(new ResourceNames(Kind.CRON_JOB, "cronjobs", "cj"), "/spec/jobTemplate/spec");
    }

    /** Its Jobs report their own missing pods. */
    @Override
    public Integer missingPods(Fields document) {
        return 0;
    }
}
