package dev.fuselage.examples;

import static dev.fuselage.examples.Snippet.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Java that the manual and the public Javadoc show. */
class DocumentationTest {
  @TempDir Path temp;

  @TestFactory
  Stream<DynamicTest> manual() throws IOException {
    return run(files("glob:{README.md,docs/*.md}").map(Snippet::inMarkdown));
  }

  @TestFactory
  Stream<DynamicTest> javadoc() throws IOException {
    return run(files("regex:\\w+/src/main/java/(?!.*/internal/).*\\.java").map(Snippet::inJavadoc));
  }

  @Test
  void aWrongSnippetFailsAloneAndNamesItsLine() throws Throwable {
    String page =
        """
        ```java
        assert 1 + 1 == 2;
        ```
        ```java
        assert 1 + 1 == 3;
        ```
        ```java
        int fine = 1;
        missing();
        ```
        """;
    List<Snippet> snippets = Snippet.inMarkdown(Files.writeString(temp.resolve("page.md"), page));
    var compiled = new CompiledSnippets(snippets, temp);
    compiled.run(snippets.get(0));
    assertThatThrownBy(() -> compiled.run(snippets.get(1))).hasMessageContaining("page.md:5");
    assertThatThrownBy(() -> compiled.run(snippets.get(2))).hasMessageContaining("line 9");
  }

  private Stream<DynamicTest> run(Stream<List<Snippet>> pages) throws IOException {
    List<Snippet> snippets = pages.flatMap(List::stream).toList();
    assertThat(snippets).isNotEmpty();
    var compiled = new CompiledSnippets(snippets, temp);
    return snippets.stream().map(it -> dynamicTest(it.toString(), () -> compiled.run(it)));
  }

  private static Stream<Path> files(String pattern) throws IOException {
    var matcher = ROOT.getFileSystem().getPathMatcher(pattern);
    try (Stream<Path> all = Files.walk(ROOT)) {
      return all.filter(file -> matcher.matches(ROOT.relativize(file))).sorted().toList().stream();
    }
  }
}
