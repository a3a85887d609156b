package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.QueueRequest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the labels and annotations by which a workload speaks to Kueue. */
final class QueueRequests {
    private static final String MIN_COUNT = Kueue.GROUP + "/job-min-parallelism";
    private static final String REQUIRED = Kueue.GROUP + "/podset-required-topology";
    private static final String PREFERRED = Kueue.GROUP + "/podset-preferred-topology";
    private static final String UNCONSTRAINED = Kueue.GROUP + "/podset-unconstrained-topology";
    private static final List<String> UNMODELLED_LABELS = named("pod-group-name", "prebuilt-workload-name");
    private static final List<String> UNMODELLED_ANNOTATIONS = named(
            "pod-group-name",
            "elastic-job",
            "admission-gated-by",
            "podset-slice-required-topology",
            "podset-slice-required-topology-constraints",
            "podset-group-name");

    private static final String FIELDS = "labels{%s %s %s} annotations{%s %s %s %s %s}"
            .formatted(
                    Kueue.QUEUE_LABEL,
                    Kueue.PRIORITY_LABEL,
                    String.join(" ", UNMODELLED_LABELS),
                    MIN_COUNT,
                    REQUIRED,
                    PREFERRED,
                    UNCONSTRAINED,
                    String.join(" ", UNMODELLED_ANNOTATIONS));

    /** The fields of an object's own metadata. */
    static final String OF_OBJECT = "metadata{" + FIELDS + "} ";

    private QueueRequests() {}

    private static List<String> named(String... names) {
        return Stream.of(names).map(name -> Kueue.GROUP + "/" + name).toList();
    }

    static String kept(PodSet.Source source) {
        return FieldAllowList.at(QueueRequest.metadata(source), FIELDS)
                + FieldAllowList.at(source.template() + "/metadata", FIELDS);
    }

    static QueueRequest read(Field object, PodSet.Source source) {
        Field outer = object.at(QueueRequest.metadata(source));
        Field template = object.at(source.template() + "/metadata");
        String minCount = outer.get("annotations").get(MIN_COUNT).node().asText();
        String unmodelled = Stream.of(outer, template)
                .flatMap(metadata -> Stream.concat(
                        UNMODELLED_LABELS.stream().filter(metadata.get("labels").node()::has),
                        UNMODELLED_ANNOTATIONS.stream()
                                .filter(metadata.get("annotations").node()::has)))
                .findFirst()
                .orElse("");
        QueueRequest request = new QueueRequest(
                outer.get("labels").get(Kueue.QUEUE_LABEL).word(),
                outer.get("labels").get(Kueue.PRIORITY_LABEL).word(),
                outer.get("labels").node().isEmpty()
                        && template.get("labels").node().has(Kueue.QUEUE_LABEL),
                minCount.matches("[1-9]\\d{0,8}") ? Integer.valueOf(minCount) : null,
                topology(template.get("annotations")),
                unmodelled,
                List.of(),
                null);
        return request.equals(QueueRequest.NONE) ? QueueRequest.NONE : request;
    }

    private static QueueRequest.@Nullable TopologyRequest topology(Field annotations) {
        Field level = annotations.get(REQUIRED).or(annotations.get(PREFERRED));
        if (level.isPresent()) {
            return new QueueRequest.TopologyRequest(
                    level.word(), annotations.get(REQUIRED).isPresent());
        }
        return annotations.get(UNCONSTRAINED).isPresent() ? new QueueRequest.TopologyRequest("", false) : null;
    }
}
