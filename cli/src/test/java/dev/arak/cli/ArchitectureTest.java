package dev.arak.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.arak.testmatrices.ModelProblem;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final int MOST_CLASSES = 16;

    @Test
    void noPackagesDependOnEachOtherInACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(Product.CLASSES);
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
    void anInternalPackageCanBeTakenInAtALook() {
        var sizes = Product.CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .map(JavaClass::getPackageName)
                .filter(name -> !name.equals("dev.arak"))
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        assertThat(sizes)
                .isNotEmpty()
                .allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(MOST_CLASSES));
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
                .resideInAnyPackage("..solver.engine", "..solver.refine", "..solver.sections", "..solver.stored")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..solver.supernodal..", "..kernels.factor", "..kernels.fp64..", "..kernels.fp32..")
                .check(Product.CLASSES);
    }
}
