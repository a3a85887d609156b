# A recording sometimes allows two verdicts, since no run shows what may yet be created, or whether a rollout could have
# gone otherwise. Each such case is pinned here to the one that the definitions in docs/concepts.md call for.
#
# These pins are model-labelled, from the case's content and the rule. Never take one from the engine's answer.
# Each group states its rule, and each case has the reason why the rule applies to it.

wants-nothing:
  verdict: schedulable
  rule: A workload that wants nothing (zero replicas, suspended, a DaemonSet without target nodes) is `schedulable`
  cases:
    gpu-worker-parked-at-zero-replicas: zero replicas
    selector-wants-empty-role-value-nodes-say-true: a DaemonSet without target nodes
    seed-14: a DaemonSet without target nodes
    seed-151: a DaemonSet without target nodes
    seed-253: a DaemonSet without target nodes
    seed-305: a DaemonSet without target nodes
    seed-318: a DaemonSet without target nodes
    seed-356: a DaemonSet without target nodes
    seed-770010: a DaemonSet without target nodes
    seed-770094: a DaemonSet without target nodes
    seed-770095: a DaemonSet without target nodes
    seed-770103: a DaemonSet without target nodes
    seed-770136: a DaemonSet without target nodes

daemon-fits-some-nodes:
  verdict: waits
  rule: A DaemonSet is `never` only if it fits none of the nodes that it targets.
  cases:
    daemon-avoids-itself-by-zone: it fits 2 of 3 idle nodes
    daemon-set-pending-pod-uses-up-max-unavailable: the new pod fits every node once the old pods are deleted
    daemon-set-refused-pod-stops-the-rollout-despite-max-unavailable: the new pod fits every node once the old pods are deleted
    daemon-set-rollout-waits-for-a-pod-that-the-quota-refuses: the new pod fits every node once the old pods are deleted
    daemon-set-rollout-stops-at-max-unavailable: it fits 1 of 4 idle nodes
    storage-engine-short-of-hugepages-on-two-nodes: it fits 1 of 3 idle nodes
    seed-38: it fits 1 of 2 idle nodes
    seed-193: it fits 2 of 5 idle nodes
    seed-221: it fits 1 of 3 idle nodes
    seed-275: it fits 1 of 2 idle nodes
    seed-301: it fits 1 of 5 idle nodes
    seed-317: it fits 1 of 3 idle nodes
    seed-361: it fits 1 of 4 idle nodes
    seed-395: it fits 2 of 4 idle nodes
    seed-446: it fits 2 of 3 idle nodes
    seed-770069: it fits 2 of 3 idle nodes
    seed-770070: it fits 1 of 6 idle nodes

daemon-fits-no-node:
  verdict: never
  rule: A DaemonSet is `never` only if it fits none of the nodes that it targets.
  cases:
    rollout-of-a-daemon-outgrows-every-node: cpu 5 on nodes of 4

daemon-cannot-surge:
  verdict: never
  rule: With `maxSurge` the new pod must fit beside the old one on each node.
  cases:
    update-host-network-daemonset-with-surge: the old pod holds the ports on every node

rollout-cannot-start:
  verdict: never
  rule: It is `never` if no old pod may go and no new one fits beside them even on an idle cluster
  cases:
    rollout-blocked-by-its-own-gpu: none of 1 may go, and it holds the only GPU
    rollout-blocked-by-its-own-host-port: none of 2 may go, and they hold the port on both nodes
    rollout-blocked-by-its-single-pod-volume: none of 1 may go, and it holds the ReadWriteOncePod claim
    shifted-ordinals-are-created-before-old-ones-go: in order, the old ordinals go last, and they hold both nodes
    rollout-has-no-spare-node: none of 3 may go, and they repel the new pod from all 3 nodes
    update-three-proxies-on-three-nodes-default-strategy: none of 3 may go, and they repel the new pod from all 3 workers
    update-with-no-quota-left-for-the-surge-pod: none of 2 may go, and they use the whole quota

old-template-takes-the-room:
  verdict: waits
  rule: The controller first scales the old template up. It `waits` if the rollout stops when those pods get the room.
  cases:
    rollout-scales-the-old-template-first: 3 replicas fit 3 nodes, but the third old pod may take the free one

needs-no-change-to-the-manifest:
  verdict: waits
  rule: Not today, but it can run with no change to the manifest
  cases:
    rollout-of-a-set-waits-for-its-pending-pod: the new template fits, once the old Pending pod is deleted
    # The claims below are unbound, so a volume or storage that is added later would serve them.
    local-disks-sized-in-g-claims-in-gi: two claims lack a volume of 100Gi
    new-claim-wants-a-mode-the-volume-lacks: the claim lacks a ReadWriteOnce volume
    volume-class-serves-another-zone: the class provisions in no node's zone, but a volume made by hand would bind
    volume-driver-reports-no-capacity: the driver may yet report capacity
    volume-of-another-mode: the claim lacks a Filesystem volume
    volume-third-replica-finds-no-local-disk: the third claim lacks a volume
    volume-two-claims-need-two-disks-on-one-node: a second volume on either node would do

claim-or-class-may-appear:
  verdict: waits
  rule: a claim, class or partner pod may yet appear
  cases:
    claims-name-no-class-and-none-is-default: a default StorageClass
    no-default-storage-class: a default StorageClass
    priority-class-exists-only-on-other-clusters: the PriorityClass
    runtime-class-given-by-its-handler-name: the RuntimeClass
    volume-claim-name-misspelt: the claim
    volume-class-name-misspelt: the StorageClass

partner-may-appear:
  verdict: waits
  rule: a claim, class or partner pod may yet appear
  cases:
    affinity-target-lives-in-another-namespace: a partner in the pod's own namespace would do
    partner-sits-on-a-tainted-node: a partner on the other node would do
    replicas-join-each-other-on-one-node: any pod with app=web on the second node would open it to the third replica
    seed-24: with a partner, an idle node takes the pod
    seed-26: with a partner, an idle node takes a pod of the Job
    seed-50: with a partner, an idle node takes the pod
    seed-64: with a partner, an idle node takes the pod
    seed-66: with a partner, an idle node takes the pod
    seed-95: with partners, the idle nodes take all 3
    seed-116: with partners, the idle nodes take all 2
    seed-160: with a partner, an idle node takes a pod of the Job
    seed-165: with partners, the idle nodes take all 2
    seed-176: with partners, the idle nodes take all 3
    seed-183: with a partner, an idle node takes the pod
    seed-191: with partners, the idle nodes take all 2
    seed-192: with a partner, an idle node takes a pod of the Job
    seed-197: with a partner, an idle node takes a pod of the Job
    seed-202: with partners, the idle nodes take all 3
    seed-217: with a partner, an idle node takes the pod
    seed-231: with a partner, an idle node takes a pod of the Job
    seed-256: with a partner, an idle node takes a pod of the Job
    seed-267: with a partner, an idle node takes a pod of the Job
    seed-274: with a partner, an idle node takes the pod
    seed-279: with a partner, an idle node takes a pod of the Job
    seed-325: with partners, the idle nodes take all 2
    seed-327: with partners, the idle nodes take all 6
    seed-340: with a partner, an idle node takes a pod of the Job
    seed-430: with partners, the idle nodes take all 2
    seed-439: with a partner, an idle node takes the pod
    seed-440: with a partner, an idle node takes the pod
    seed-770030: with a partner, an idle node takes a pod of the Job
    seed-770052: with partners, the idle nodes take all 4
    seed-770080: with a partner, an idle node takes the pod
    seed-770111: with a partner, an idle node takes the pod

falls-short-when-idle:
  verdict: never
  rule: It would not run in full even on this cluster idle and healthy
  cases:
    range-refuses-a-large-claim: a claim of 10Gi under a maximum of 5Gi
    rollout-brings-a-typo: no node has the selected label
    rollout-grows-past-its-quota-halfway: 3 pods of cpu 2 under a quota of 5
    rollout-none-only-more-replicas: 4 replicas, one to a node, on 3 nodes
    rollout-of-a-set-stops-at-the-top-ordinal: cpu 5 on nodes of 4
    volume-attach-limit-stops-the-third: 3 volumes on the only node, which attaches 2
    volume-for-one-pod-wanted-by-two: 2 replicas share a ReadWriteOncePod claim
    volume-in-a-zone-without-nodes: the claim is bound, in a zone without nodes
    on-1.31-volume-affinity-message: the claim is bound, in a zone without nodes
    volume-of-one-ordinal-is-stranded: one claim is bound, in a zone without nodes
    volume-quota-admits-two-claims-of-three: 3 claims of 10Gi under a quota of 25Gi
    volume-shared-by-replicas-on-one-local-disk: the first pod binds the shared claim to a node that holds 2 of the 3
    volume-zone-label-names-an-empty-zone: the claim is bound, in zones without nodes

# Each of these lacks a partner pod too, and would fall short with partners everywhere.
certain-cause-beside-a-missing-partner:
  verdict: never
  rule: A certain cause, such as a quota or a selector, still gives `never` beside one that is not.
  cases:
    seed-16: the pod fits no idle node that it may use
    seed-19: the pod fits no idle node that it may use
    seed-32: no node has the affinity's topology key
    seed-53: every node that it selects is tainted
    seed-62: a tainted zone stays at 0, so maxSkew 1 allows 1 of 6
    seed-87: the pod fits no idle node that it may use
    seed-119: the pod fits no idle node that it may use
    seed-123: the pod fits no idle node that it may use
    seed-127: it selects no node
    seed-153: a request is above the default limit
    seed-182: it selects no node
    seed-186: the pod fits no idle node that it may use
    seed-215: it exceeds the whole quota
    seed-246: the pod fits no idle node that it may use
    seed-268: it selects no node
    seed-288: it selects no node
    seed-300: the pod fits no idle node that it may use
    seed-304: the pod fits no idle node that it may use
    seed-309: it selects no node
    seed-320: every node that it selects is tainted
    seed-363: the pod fits no idle node that it may use
    seed-380: it selects no node
    seed-407: it selects no node
    seed-421: it selects no node
    seed-436: it selects no node
    seed-442: it selects no node
    seed-455: it selects no node
    seed-470: it selects no node
    seed-473: it selects no node
    seed-770001: the idle nodes that it may use hold 2 of 6
    seed-770002: a request is above the default limit
    seed-770003: a request is above the default limit
    seed-770027: the quota demands a request that is missing
    seed-770042: it selects no node
    seed-770057: the idle nodes that it may use hold 1 of 4
    seed-770074: the idle nodes that it may use hold 2 of 4
    seed-770079: a zone without room stays at 0, so maxSkew 2 allows 2 of 3
    seed-770085: the pod fits no idle node that it may use
    seed-770110: the pod fits no idle node that it may use
    seed-770115: it exceeds the whole quota
    seed-770139: it selects no node
    seed-770143: it selects no node
