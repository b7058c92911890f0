package dev.fuselage.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Snippets compiled together, each as a compact source file with the imports of {@code fuselage
 * jshell}. A line of such a file has the number that it has in the docs.
 */
final class CompiledSnippets {
  private static final Pattern IMPORT = Pattern.compile("(?m)^ *import .*?;");

  private final Path directory;
  private final Map<Snippet, Path> sources = new HashMap<>();
  private final Map<Path, String> errors = new HashMap<>();

  CompiledSnippets(List<Snippet> snippets, Path directory) throws IOException {
    this.directory = directory;
    String imports = importsOf(Files.readString(Snippet.ROOT.resolve("config/startup.jsh")));
    for (Snippet snippet : snippets) {
      Path source = directory.resolve("Snippet" + sources.size() + ".java");
      sources.put(snippet, Files.writeString(source, imports + program(snippet)));
    }
    // An error stops all output, so compile again without the snippets that have one.
    int known;
    do {
      known = errors.size();
      compile(sources.values().stream().filter(source -> !errors.containsKey(source)).toList());
    } while (errors.size() > known && errors.size() < sources.size());
  }

  /** Runs a snippet with assertions on. */
  void run(Snippet snippet) throws Throwable {
    Path source = sources.get(snippet);
    if (errors.containsKey(source)) {
      throw new AssertionError(snippet + " does not compile:\n" + errors.get(source));
    }
    try (var loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      Class<?> program = loader.loadClass(source.getFileName().toString().replace(".java", ""));
      Constructor<?> constructor = program.getDeclaredConstructor();
      Method main = program.getDeclaredMethod("main");
      constructor.setAccessible(true);
      main.setAccessible(true);
      main.invoke(constructor.newInstance());
    } catch (InvocationTargetException e) {
      throw new AssertionError(snippet + " failed", e.getCause());
    }
  }

  private static String program(Snippet snippet) {
    String body = "\n".repeat(snippet.line() - 1) + IMPORT.matcher(snippet.code()).replaceAll("");
    return "import module java.base;"
        + importsOf(snippet.code())
        + (body.contains("void main()") ? body : "void main() throws Throwable {" + body + "}");
  }

  private static String importsOf(String code) {
    return IMPORT.matcher(code).results().map(MatchResult::group).collect(joining());
  }

  private void compile(List<Path> files) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    List<String> options = List.of("-proc:none", "-Xmaxerrs", "10000", "-d", directory.toString());
    try (StandardJavaFileManager manager = javac.getStandardFileManager(null, null, UTF_8)) {
      var units = manager.getJavaFileObjectsFromPaths(files);
      javac.getTask(null, manager, diagnostics, options, null, units).call();
      for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
        if (found.getKind() == Diagnostic.Kind.ERROR) {
          String message = "line " + found.getLineNumber() + ": " + found.getMessage(Locale.ROOT);
          errors.merge(manager.asPath(found.getSource()), message + "\n", String::concat);
        }
      }
    }
  }
}
