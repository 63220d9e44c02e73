package dev.arak.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.testmatrices.ModelProblem;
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
    void theCommandUsesOnlyThePublicApi() {
        assertThat(Product.CLASSES.stream()
                        .filter(type -> type.getPackageName().startsWith("dev.arak.cli"))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(use -> use.getTargetClass().getBaseComponentType().getPackageName())
                        .filter(name -> name.startsWith("dev.arak") && !name.startsWith("dev.arak.cli"))
                        .distinct())
                .isNotEmpty()
                .allMatch(name ->
                        Product.PUBLIC_PACKAGES.contains(name) || name.equals(ModelProblem.class.getPackageName()));
    }

    @Test
    void whatServesEveryEngineKnowsNoPanels() {
        noClasses()
                .that()
                .resideInAnyPackage("..solver.engine", "..solver.refine", "..solver.io")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..solver.supernodal..", "..solver.column", "..kernels.fp64..", "..kernels.fp32..")
                .check(Product.CLASSES);
    }
}
