package dev.arak.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ArchitectureTest {

    /** The inside uses the public enums, records and exceptions as they are. */
    @Test
    void noInternalPackagesDependOnEachOtherInACycle() {
        slices().matching("dev.arak.(**)").should().beFreeOfCycles().check(Product.CLASSES);
    }

    @Test
    void theInsideDoesNotCallThePublicFacades() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.arak.solver..", "dev.arak.mpi.engine", "dev.arak.mpi.messages")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.arak\\.(Arak|\\w*Analysis|\\w*Factorization|SchurComplement|LeastSquares|Calibration)")
                .check(Product.CLASSES);
    }

    @Test
    void theApiPackageHoldsOnlyPublicClasses() {
        classes()
                .that()
                .resideInAPackage("dev.arak")
                .and()
                .areTopLevelClasses()
                .and()
                .doNotHaveSimpleName("package-info")
                .should()
                .bePublic()
                .check(Product.CLASSES);
    }

    @Test
    void theCommandUsesThePublicApiAndTheseFewInternalClasses() {
        assertThat(Product.CLASSES.stream()
                        .filter(type -> type.getName().startsWith("dev.arak.cli.")
                                || type.getName().equals(Product.INTERNALS))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(use -> use.getTargetClass().getBaseComponentType())
                        .filter(type -> type.getName().matches("dev\\.arak\\.(?!cli\\.|testmatrices\\.).*"))
                        .filter(type -> !Product.PUBLIC_PACKAGES.contains(type.getPackageName()))
                        .map(type -> type.getEnclosingClass().orElse(type).getSimpleName())
                        .distinct())
                .containsExactlyInAnyOrder("InputFile", "OutputFile", "StoredHeader", "Notation", "LearnedCost");
    }

    @Test
    void whatServesEveryEngineKnowsNoPanels() {
        noClasses()
                .that()
                .resideInAnyPackage("..solver.engine", "..solver.refine", "..solver.io")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..solver.supernodal..",
                        "..solver.column",
                        "..kernels.factor",
                        "..kernels.fp64..",
                        "..kernels.fp32..")
                .check(Product.CLASSES);
    }
}
