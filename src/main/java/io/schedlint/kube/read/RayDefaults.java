package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import java.util.List;

/** What KubeRay does with a RayCluster and a RayJob. */
final class RayDefaults {
    private static final String CLUSTER =
            "{enableInTreeAutoscaling suspend autoscalerOptions{resources} headGroupSpec{labels} workerGroupSpecs{+{suspend labels}}}";
    static final String CLUSTER_FIELDS = "spec" + CLUSTER;
    static final String JOB_FIELDS =
            "spec{submissionMode clusterSelector rayClusterSpec" + CLUSTER + "} status{jobDeploymentStatus}";

    private static final String SUBMITTER = "submitter";

    private RayDefaults() {}

    static void cluster(Projection cluster) {
        groups(cluster, cluster.resource.get("spec"));
    }

    static void job(Projection job) {
        Field spec = job.resource.get("spec");
        job.isFinished = List.of("Complete", "Failed")
                .contains(job.resource.at("/status/jobDeploymentStatus").text());
        job.isSuspended |= spec.at("/rayClusterSpec/suspend").flag();
        if (!spec.get("clusterSelector").keys().isEmpty()) {
            job.sets.removeIf(pod -> !isSubmitter(pod));
        }
        groups(job, spec.get("rayClusterSpec"));
        String mode = spec.get("submissionMode").word("K8sJobMode");
        if (!mode.equals("K8sJobMode")) {
            job.sets.removeIf(RayDefaults::isSubmitter);
        } else if (job.sets.stream().noneMatch(RayDefaults::isSubmitter)) {
            PodSetBuilder pod = job.add(SUBMITTER, null);
            pod.replicas = 1;
            pod.identifyBy("batch.kubernetes.io/job-name", job.key.name());
            addSubmitter(pod);
        }
        if (mode.equals("SidecarMode")) {
            job.sets.stream().filter(RayDefaults::isHead).forEach(RayDefaults::addSubmitter);
        }
        if (job.sets.isEmpty()) {
            // The job runs on an existing RayCluster, and makes no pod.
            job.add("", null).list("/spec/tolerations").addObject().put("operator", "Exists");
        }
    }

    private static void groups(Projection cluster, Field spec) {
        boolean autoscales = spec.get("enableInTreeAutoscaling").flag();
        for (PodSetBuilder pod : cluster.sets) {
            if (isSubmitter(pod)) {
                continue;
            }
            Field group = cluster.resource.at(pod.template.substring(0, pod.template.lastIndexOf('/')));
            group.get("labels").textMap().forEach(pod.map("/metadata/labels")::put);
            pod.label("ray.io/is-ray-node", "yes");
            pod.label("app.kubernetes.io/name", "kuberay");
            pod.label("app.kubernetes.io/created-by", "kuberay-operator");
            if (isHead(pod)) {
                pod.label("ray.io/group", "headgroup");
                if (autoscales) {
                    addAutoscaler(pod, spec.at("/autoscalerOptions/resources"));
                }
                continue;
            }
            if (autoscales) {
                // Ray's autoscaler sets the replicas itself, and guarantees only minReplicas.
                pod.count = group.get("minReplicas").pointer();
                pod.replicas = group.get("minReplicas").count(0);
            }
            pod.times = group.get("suspend").flag() ? 0 : pod.times;
        }
    }

    private static void addAutoscaler(PodSetBuilder head, Field stated) {
        String resources = head.container("autoscaler") + "/resources";
        head.take(resources, stated.pointer());
        if (!stated.isPresent()) {
            head.map(resources + "/requests").put("cpu", "500m").put("memory", "512Mi");
            head.map(resources + "/limits").put("cpu", "500m").put("memory", "512Mi");
        }
    }

    private static void addSubmitter(PodSetBuilder pod) {
        String resources = pod.container("ray-job-submitter") + "/resources";
        pod.map(resources + "/requests").put("cpu", "500m").put("memory", "200Mi");
        pod.map(resources + "/limits").put("cpu", "1").put("memory", "1Gi");
    }

    private static boolean isHead(PodSetBuilder pod) {
        return pod.template.endsWith("/headGroupSpec/template");
    }

    private static boolean isSubmitter(PodSetBuilder pod) {
        return pod.template.equals("/spec/submitterPodTemplate");
    }
}
