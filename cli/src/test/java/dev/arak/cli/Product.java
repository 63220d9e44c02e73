package dev.arak.cli;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.stream.Stream;

/** The classes of the library and of the command. Only this module sees them all. */
final class Product {
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.arak");

    static final Set<String> PUBLIC_PACKAGES = Set.of(
            "dev.arak", "dev.arak.matrix", "dev.arak.models", "dev.arak.ejml", "dev.arak.commonsmath", "dev.arak.mpi");

    /** The command's one class in a package of the library. */
    static final String INTERNALS = "dev.arak.Internals";

    private Product() {}

    /** The types that an application can name. */
    static Stream<Class<?>> publicTypes() {
        return CLASSES.stream()
                .filter(type -> PUBLIC_PACKAGES.contains(type.getPackageName())
                        && !type.getName().equals(INTERNALS))
                .<Class<?>>map(JavaClass::reflect)
                .filter(Product::isVisible);
    }

    /** A type's visible members, less those that the language gives every object or every enum. */
    static Stream<Member> publicMembers(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .flatMap(Stream::of)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(member -> !member.isSynthetic() && !member.getName().matches("equals|hashCode|toString"))
                .filter(member -> !(type.isEnum() && member.getName().matches("values|valueOf")));
    }

    private static boolean isVisible(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
    }
}
