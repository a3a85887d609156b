package io.schedlint.gitops.flux;

import static org.assertj.core.api.Assertions.assertThat;

import io.schedlint.testing.Command;
import io.schedlint.testing.Tools;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class EnvsubstIT {
    private static final Map<String, String> VARIABLES = Map.of("A", "eu-West-1.example.com", "EMPTY", "");

    @Test
    void fillsInWhatFluxDoes() {
        String text = """
                ${A} $A $${A} $$A $$$${A} a$ ${#A} ${A^} ${A^^} ${A,} ${A,,} ${A:3} ${A:3:4} ${A:99} ${A:3:99}
                ${A#*-} ${A##*-} ${A%.*} ${A%%.*} ${A#eu} ${A#x} ${A/e/x} ${A//e/x} ${A/#eu/us} ${A/%com/org} ${A/-/}
                ${A:=x} ${B:=x} ${B:-x y} ${B=x} ${EMPTY:=x} ${EMPTY=x} ${B:=${A}} ${B:=${C:=z}-${A}} ${EMPTY}
                """;
        Command flux = Command.of(Tools.packaged("flux", "2.8.8"), "envsubst").input(text);
        for (Map.Entry<String, String> variable : VARIABLES.entrySet()) {
            flux = flux.environment(variable.getKey(), variable.getValue());
        }
        Envsubst own = new Envsubst(new Envsubst.Scope() {
            @Override
            public @Nullable String value(String name) {
                return VARIABLES.get(name);
            }

            @Override
            public boolean isHidden(String name) {
                return false;
            }
        });

        assertThat(own.fill(text).strip())
                .isEqualTo(flux.run().succeeded().out().strip());
        assertThat(own.left()).isEmpty();
    }
}
