package io.schedlint.audit;

import static io.schedlint.audit.Manifests.audit;
import static io.schedlint.audit.Manifests.node;
import static io.schedlint.audit.Manifests.running;
import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.result.Finding;
import io.schedlint.workloads.Fault;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultGroupTest {
    private static final String NODES = node("n1", "4", "pool: general", "")
            + node("n2", "4", "pool: old", "unschedulable: true")
            + node("n3", "4", "pool: older", "unschedulable: true")
            + node("gpu", "4", "pool: gpu", "taints: [{key: dedicated, value: gpu, effect: NoSchedule}]")
            + node("db", "4", "pool: db", "taints: [{key: dedicated, value: db, effect: NoSchedule}]");

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            one missing label        | nodeSelector: {disk: ssd}  | nodeSelector: {disk: hdd}  | 1
            two missing labels       | nodeSelector: {disk: ssd}  | nodeSelector: {rack: a}    | 2
            two missing values       | nodeSelector: {pool: red}  | nodeSelector: {pool: blue} | 2
            one taint                | nodeSelector: {pool: gpu}  | nodeSelector: {pool: gpu}  | 1
            two taints               | nodeSelector: {pool: gpu}  | nodeSelector: {pool: db}   | 2
            two cordoned nodes       | nodeSelector: {pool: old}  | nodeSelector: {pool: older} | 2
            one missing class        | priorityClassName: high    | priorityClassName: high    | 1
            two missing classes      | runtimeClassName: kata     | runtimeClassName: gvisor   | 2
            two other schedulers     | schedulerName: volcano     | schedulerName: yunikorn    | 2
            """)
    void faultsShareAGroupIfTheSameThingIsInvolved(String name, String one, String other, int count) {
        List<Fault> faults = audit(NODES, running("a/one", "1", one, ""), running("b/other", "2", other, ""))
                .faults();

        List<FaultGroup> groups = FaultGroup.group(faults);
        assertThat(faults).hasSize(2);
        assertThat(groups).hasSize(count).extracting(FaultGroup::id).doesNotHaveDuplicates();
        assertThat(groups)
                .extracting(FaultGroup::code)
                .containsOnly(groups.get(0).code());
    }

    @Test
    void theIdDoesNotDependOnTheWording() {
        Fault fault = audit(NODES, running("a/one", "1", "nodeSelector: {pool: gpu}", ""))
                .faults()
                .get(0);
        Finding first = fault.judgement().findings().get(0);
        Finding reworded =
                new Finding(first.code(), first.severity(), first.field(), "other words", "", first.involved());
        Fault other = fault.with(fault.judgement().with(fault.verdict(), List.of(reworded)), fault.pods());

        assertThat(FaultGroup.group(List.of(other)).get(0).id())
                .startsWith("taint-")
                .isEqualTo(FaultGroup.group(List.of(fault)).get(0).id());
    }
}
