package io.schedlint;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the table of packages in CONTRIBUTING.md. */
class ArchitectureTest {
    private static final List<String> ROWS = List.of(
            "model",
            "cluster",
            "filter",
            "engine",
            "advice",
            "document",
            "kube config edit render git gitops prometheus heap",
            "workloads capacity whatif rightsize audit explain prediction",
            "report webhook",
            "server",
            "cli");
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
    void packagesFormNoCycleAtAnyDepth() {
        slices().matching("io.schedlint.(**)").should().beFreeOfCycles().check(PRODUCT);
        // Nor do sibling packages, each taken with all that it contains.
        PRODUCT.stream()
                .map(type -> type.getPackageName().replaceFirst("\\.\\w+$", ""))
                .distinct()
                .forEach(parent -> slices().matching(parent + ".(*)..")
                        .should()
                        .beFreeOfCycles()
                        .check(PRODUCT));
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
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
    void onlyTheDeadlineOfTheFirstFiveReadsAClock() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(0, PLAIN_ROWS))
                .and()
                .doNotBelongToAnyOf(Deadline.class)
                .should()
                .accessTargetWhere(
                        DescribedPredicate.describe(
                                "reads a clock",
                                access -> access.getTarget()
                                        .getFullName()
                                        .matches(
                                                "java\\.(time\\.(\\w+\\.now|Clock\\.|InstantSource\\.)|lang\\.System\\.(nanoTime|currentTimeMillis)|util\\.Date\\.).*")))
                .check(PRODUCT);
    }

    /** The others ask what a kind does, or work from the nodes and the counts that the engine gives them. */
    @Test
    void atMostTwentyFilesAskWhichKindTheyHave() {
        Set<String> asking = PRODUCT.stream()
                .filter(type -> !type.getPackageName().startsWith(WorkloadKind.class.getPackageName()))
                .filter(type -> type.getAccessesFromSelf().stream().anyMatch(ArchitectureTest::asksWhichKind))
                .map(type -> type.getName().replaceFirst("\\$.*", ""))
                .filter(file -> !file.equals(Kind.class.getName()))
                .collect(Collectors.toSet());
        assertThat(asking).hasSizeLessThanOrEqualTo(20);
    }

    private static boolean asksWhichKind(JavaAccess<?> access) {
        return access.getTargetOwner().isEquivalentTo(Kind.class)
                ? access.getName().matches("DEPLOYMENT|(REPLICA|STATEFUL|DAEMON)_SET|(CRON_)?JOB")
                : access.getName().equals("isDaemonSet");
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
