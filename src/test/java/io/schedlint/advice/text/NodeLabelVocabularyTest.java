package io.schedlint.advice.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.model.Requirement;
import io.schedlint.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeLabelVocabularyTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a typo in the value          | pool=general                         | pool=genral     | pool=general
            swapped letters              | pool=batch                           | pool=bacth      | pool=batch
            swapped digits in a word     | kubernetes.io/arch=amd64             | kubernetes.io/arch=amd46 | kubernetes.io/arch=amd64
            letter case and punctuation  | type=ON_DEMAND                       | type=on-demand  | type=ON_DEMAND
            the start of a word          | env=production                       | env=prod        | env=production
            part of a longer value       | gpu=NVIDIA-A100-SXM4-40GB            | gpu=A100        | gpu=NVIDIA-A100-SXM4-40GB
            a key without its prefix     | topology.kubernetes.io/region=eu     | region=eu       | topology.kubernetes.io/region=eu
            the value under another key  | storage=nvme                         | disktype=nvme   | storage=nvme
            master for control-plane     | node-role.kubernetes.io/control-plane= | node-role.kubernetes.io/master= | node-role.kubernetes.io/control-plane=
            another platform's GPU       | karpenter.k8s.aws/instance-gpu-name=t4 | cloud.google.com/gke-accelerator=nvidia-tesla-t4 | karpenter.k8s.aws/instance-gpu-name=t4
            another platform's pool      | eks.amazonaws.com/nodegroup=web      | cloud.google.com/gke-nodepool=web | eks.amazonaws.com/nodegroup=web
            another platform's spot      | eks.amazonaws.com/capacityType=SPOT  | cloud.google.com/gke-spot=true | eks.amazonaws.com/capacityType=SPOT
            another zone is no typo      | site=east-1a                         | site=east-1c    |
            another letter is no typo    | site=zone-a                          | site=zone-b     |
            another card is no typo      | gpu=h100                             | gpu=a100        |
            another number is no typo    | rack=rack-12                         | rack=rack-21    |
            another processor is no typo | kubernetes.io/arch=amd64             | kubernetes.io/arch=arm64 |
            another disk is no typo      | disk=hdd                             | disk=ssd        |
            a tie is no answer           | gpu=A100-40GB; b gpu=A100-80GB       | gpu=A100        |
            true says nothing of the key | spot=true                            | ingress-ready=true |
            """)
    void findsWhatWasMeant(String rule, String labels, String written, String meant) {
        String[] label = written.split("=", -1);

        Requirement mended = new NodeLabelVocabulary(
                        Scenario.nodes("a " + labels).view())
                .mend(Requirement.equal(label[0], label[1]));

        assertThat(mended == null ? null : mended.toString()).isEqualTo(meant);
    }
}
