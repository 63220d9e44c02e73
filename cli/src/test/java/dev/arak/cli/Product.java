package dev.arak.cli;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;

/** The classes of the library and of the command. Only this module sees them all. */
final class Product {
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.arak");

    static final Set<String> PUBLIC_PACKAGES = Set.of(
            "dev.arak", "dev.arak.matrix", "dev.arak.models", "dev.arak.ejml", "dev.arak.commonsmath", "dev.arak.mpi");

    private Product() {}
}
