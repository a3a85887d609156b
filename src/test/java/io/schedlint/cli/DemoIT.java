package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Io;
import io.schedlint.testing.Result;
import io.schedlint.testing.Schedlint;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DemoIT {
    @Test
    void showsAGoodWorkloadEachCheckAndADenial() {
        Result demo = Schedlint.run("demo").succeeded();
        assertThat(demo.err()).isEmpty();
        assertThat(demo.out())
                .contains("-f reviews.yaml\ndeployment.apps/reviews created")
                .containsSubsequence(
                        "NVIDIA-H100-80GB-HBM3",
                        "[taint]",
                        "500m",
                        "[quota-exceeded]",
                        "[anti-affinity]",
                        "denied the request: Deployment checkout will never run");
        assertThat(demo.out().lines().toList())
                .last()
                .asString()
                .contains("rightsize", "lowering etl's cpu from 4 to 1860m");
        Path page = Path.of(demo.out()
                .lines()
                .filter(line -> line.endsWith(".html"))
                .findFirst()
                .orElseThrow()
                .strip());
        assertThat(page).content().contains("fine-tuner", "Rollout stuck");
        Io.deleteTree(page);
    }
}
