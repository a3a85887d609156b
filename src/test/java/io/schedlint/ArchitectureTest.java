package io.schedlint;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.schedlint.model.Quantity;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the table of packages in CONTRIBUTING.md. */
class ArchitectureTest {
    private static final List<String> ROWS =
            List.of("model", "cluster", "filter", "engine", "advice", "kube", "audit report", "webhook cli");
    private static final int PLAIN_ROWS = 5;
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrl(Quantity.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyClassHasARow() {
        classes().should().resideInAnyPackage(packages(0, ROWS.size())).check(PRODUCT);
    }

    @Test
    void dependenciesPointUpTheTable() {
        for (int row = 1; row < ROWS.size(); row++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(0, row))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(row, ROWS.size()))
                    .check(PRODUCT);
        }
    }

    @Test
    void packagesThatShareARowFormNoCycle() {
        slices().matching("io.schedlint.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theFirstFiveArePlainJava() {
        classes()
                .that()
                .resideInAnyPackage(packages(0, PLAIN_ROWS))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.schedlint..",
                        "java..",
                        "org.jspecify..",
                        "org.pcollections..",
                        "org.apache.commons.text..",
                        "com.google.errorprone.annotations..")
                .check(PRODUCT);
    }

    @Test
    void onlyKubeKnowsTheKubernetesClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.schedlint.kube..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8.kubernetes..")
                .check(PRODUCT);
    }

    private static String[] packages(int fromRow, int toRow) {
        return ROWS.subList(fromRow, toRow).stream()
                .flatMap(row -> List.of(row.split(" ")).stream())
                .map(name -> "io.schedlint." + name + "..")
                .toArray(String[]::new);
    }
}
