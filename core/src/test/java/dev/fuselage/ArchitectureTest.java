package dev.fuselage;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Data moves one way: API, graph, plan, kernel, back end. */
class ArchitectureTest {
  private static final String INTERNAL = "dev.fuselage.internal";

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.fuselage");

  /** Each may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "loader",
          "scalar",
          "math",
          "complex",
          "derivative",
          "memory",
          "graph",
          "fourier",
          "plan",
          "runtime",
          "storage",
          "loop",
          "cpu",
          "array",
          "blob",
          "cdecl",
          "print",
          "io",
          "columnar",
          "record",
          "codec",
          "ufunc",
          "random",
          "ops",
          "transform",
          "lift",
          "vec",
          "element");

  @Test
  void everyInternalPackageIsALayer() {
    assertThat(
            CLASSES.getPackage(INTERNAL).getSubpackages().stream()
                .map(JavaPackage::getRelativeName))
        .containsExactlyInAnyOrderElementsOf(LAYERS);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching(INTERNAL + ".(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void eachLayerUsesOnlyThoseBelowIt() {
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      noClasses()
          .that()
          .resideInAPackage(packageOf(LAYERS.get(layer)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              LAYERS.stream()
                  .skip(layer + 1)
                  .map(ArchitectureTest::packageOf)
                  .toArray(String[]::new))
          .check(CLASSES);
    }
  }

  @Test
  void theEngineDoesNotKnowTheApi() {
    noClasses()
        .that()
        .resideInAnyPackage(
            LAYERS.subList(0, LAYERS.indexOf("array")).stream()
                .map(ArchitectureTest::packageOf)
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.fuselage", "dev.fuselage.type", "dev.fuselage.io")
        .check(CLASSES);
  }

  @Test
  void onlyTheCpuBackEndUsesTheIncubator() {
    noClasses()
        .that()
        .resideOutsideOfPackage(packageOf("cpu"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(CLASSES);
  }

  private static String packageOf(String layer) {
    return INTERNAL + "." + layer + "..";
  }
}
