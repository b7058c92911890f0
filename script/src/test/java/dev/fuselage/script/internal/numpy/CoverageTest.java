package dev.fuselage.script.internal.numpy;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.PyObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds docs/coverage.md to what the namespaces define, and those to the array API standard. */
class CoverageTest {
  private static final Path PAGE = Path.of("..", "docs", "coverage.md");
  private static final String COMMAND =
      "mvn -q test -pl script -am -Dtest=CoverageTest -Dcoverage.write";
  private static final int WIDTH = 140;

  private static final String INTRODUCTION =
      """
      # Coverage

      Which names of NumPy 2.5 and SciPy 1.18 a [script](command-line.md) can use. A missing name raises a `NotImplementedError`, and so
      does an argument or mode that a function lacks. [The Java API](numpy.md) has the same array operations, in camelCase.

      This page is generated from the code: `%s`

      | Namespace | Covered | Of | In the array API standard (2025.12) |
      |---|--:|--:|--:|
      """
          .formatted(COMMAND);

  private static final List<Owner> OWNERS =
      List.of(
          module("numpy"),
          module("numpy.linalg"),
          module("numpy.fft"),
          module("numpy.random"),
          new Owner("Generator", call(module("numpy.random").member("default_rng"))),
          module("numpy.testing"),
          module("numpy.lib.stride_tricks"),
          new Owner("ndarray", ArrayValue.of(Nd.ones(1, 1))),
          new Owner("ufunc", module("numpy").member("add")),
          module("scipy.fft"),
          module("scipy.linalg"),
          module("scipy.signal"),
          module("scipy.special"));

  /** A module, or an instance of a class, under its name in {@link NumPyNames}. */
  private record Owner(String name, PyObject value) {
    PyObject member(String member) {
      return (PyObject) requireNonNull(value.attribute(member));
    }

    List<String> defined(List<String> names) {
      return names.stream().filter(member -> value.attribute(member) != null).toList();
    }

    List<String> missing(List<String> names) {
      return names.stream().filter(member -> value.attribute(member) == null).toList();
    }
  }

  @Test
  void everyNameOfTheStandardIsDefinedExceptForDlpack() {
    assertThat(missingFromStandard())
        .containsExactly("numpy.from_dlpack", "ndarray.__dlpack__", "ndarray.__dlpack_device__");
  }

  @Test
  void thePageIsCurrent() throws IOException {
    if (System.getProperty("coverage.write") != null) {
      Files.writeString(PAGE, page());
    }
    assertThat(PAGE).as("the page, which this writes: %s", COMMAND).hasContent(page());
  }

  private static String page() {
    StringBuilder table = new StringBuilder(INTRODUCTION);
    StringBuilder lists = new StringBuilder();
    for (Owner owner : OWNERS) {
      List<String> names = NumPyNames.of(owner.name);
      List<String> standard = ArrayApiStandard.namesOf(owner.name);
      String share =
          standard.isEmpty() ? "" : owner.defined(standard).size() + " of " + standard.size();
      table.append(
          "| `%s` | %d | %d | %s |\n"
              .formatted(owner.name, owner.defined(names).size(), names.size(), share));
      lists.append("\n## " + owner.name + "\n").append(paragraph("Covered", owner.defined(names)));
      lists.append(
          owner.missing(names).size() > names.size() / 2
              ? "\n**Not covered:** the rest.\n"
              : paragraph("Not covered", owner.missing(names)));
    }
    return table + paragraph("Missing from the standard", missingFromStandard()) + lists;
  }

  private static List<String> missingFromStandard() {
    return OWNERS.stream()
        .flatMap(
            owner ->
                owner.missing(ArrayApiStandard.namesOf(owner.name)).stream()
                    .map(member -> owner.name + "." + member))
        .toList();
  }

  /** The names as one span of code, which keeps their underscores from being read as emphasis. */
  private static String paragraph(String title, List<String> names) {
    String text = "**" + title + ":** `" + String.join(" ", names) + "` ";
    return names.isEmpty() ? "" : "\n" + text.replaceAll("(.{1," + WIDTH + "}) ", "$1\n");
  }

  private static Owner module(String path) {
    String[] parts = path.split("\\.", -1);
    PyObject module = parts[0].equals("numpy") ? NumPy.NAMESPACE : NumPy.SCIPY;
    for (int i = 1; i < parts.length; i++) {
      module = new Owner(path, module).member(parts[i]);
    }
    return new Owner(path, module);
  }

  private static PyObject call(PyObject function) {
    return (PyObject) function.call(new Call(new Host(System.out, null), new Object[0]));
  }
}
