package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.logging.LogManager;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application that has used Fuselage can be unloaded, whoever loaded Fuselage. */
@Timeout(300)
class ClassLoadersTest {
  private static final List<String> USES =
      List.of(
          "Nd.arange(1 << 21).sin().sum().toDouble()",
          "Vec.range(9000).map(i -> new Row(i, i > 5 ? Kind.A : Kind.B)).sort().toList()",
          "Vec.range(9000).map(i -> { if (i < 0) throw new Own(); return i; }).eval()",
          "Vec.range(9).map(i -> new Row((\"\" + i).length(), Kind.A)).eval()",
          "Vec.of(new Row(2, Kind.A), new Row(1,"
              + " Kind.B)).sort(Comparator.comparing(Row::a)).eval()",
          "Vec.of(new Row(2, Kind.A), new Row(1, Kind.B)).sort(Comparator.naturalOrder()).eval()",
          "CustomOperation.of(\"own\", a -> a, (a, b) -> {}).apply(Nd.ones(99_000)).eval()",
          "Loops.repeat(3, Nd.ones(9), (i, x) -> CustomOperation.of(\"own\", a -> a, (a, b) -> {})"
              + ".apply(x)).eval()",
          "Nd.array(Duration.ofSeconds(3)).eval()");

  private static final String APPLICATION =
      """
      import dev.fuselage.*;
      import java.time.Duration;
      import java.util.Comparator;

      public class App implements java.util.function.IntConsumer {
        static final InheritableThreadLocal<App> CURRENT = new InheritableThreadLocal<>();
        public static class Group extends ThreadGroup { public Group() { super("app"); } }
        enum Kind { A, B }
        static class Own extends RuntimeException {}
        record Row(long a, Kind kind) implements Comparable<Row> {
          public int compareTo(Row other) { return Long.compare(a, other.a); }
        }
        public static class Seconds implements dev.fuselage.io.ArrayCodec<Duration> {
          public Class<Duration> type() { return Duration.class; }
          public NdArray toArray(Duration value) { return Nd.arange(value.toSeconds()); }
          public Duration fromArray(NdArray array) { return Duration.ofSeconds(array.size()); }
        }
        public void accept(int use) {
          CURRENT.set(this);
          switch (use) { %s }
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compileTheApplication() throws IOException {
    String cases =
        IntStream.range(0, USES.size())
            .mapToObj(i -> "case " + i + " -> " + USES.get(i) + ";\n")
            .collect(Collectors.joining());
    CompiledSource.compile(folder, "App", APPLICATION.formatted(cases));
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve("dev.fuselage.io.ArrayCodec"), "App$Seconds");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noLoaderIsKeptAlive(boolean bundled) throws Exception {
    assertThat(
            ChildJvm.run(
                Server.class,
                ChildJvm.VECTORS,
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "-Dfuselage.threads=2",
                "-Dapplication=" + folder,
                "-Dbundled=" + bundled))
        .contains("still loaded: []");
  }

  /** It needs a JVM of its own, since it is the first caller that threads and statics remember. */
  static final class Server {
    private static final int MOST_COLLECTIONS = 300;

    public static void main(String[] arguments) throws Exception {
      LogManager.getLogManager(); // the JDK's own shutdown hook would join the first caller's group
      Map<String, Reference<ClassLoader>> loaders = new TreeMap<>();
      List<URL> path = new ArrayList<>(List.of(urlOf(System.getProperty("application"))));
      if (Boolean.getBoolean("bundled")) {
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
          path.add(urlOf(entry));
        }
        int[] all = IntStream.range(0, USES.size()).toArray();
        loaders.put("all", deploy(path, ClassLoader.getPlatformClassLoader(), all));
      } else {
        for (int use = 0; use < USES.size(); use++) {
          loaders.put(USES.get(use), deploy(path, ClassLoader.getSystemClassLoader(), use));
        }
      }
      for (int i = 0; i < MOST_COLLECTIONS && !loaders.isEmpty(); i++) {
        Thread.sleep(200);
        System.gc();
        loaders.values().removeIf(loader -> loader.refersTo(null));
      }
      IO.println("still loaded: " + loaders.keySet());
    }

    private static URL urlOf(String file) throws IOException {
      return Path.of(file).toUri().toURL();
    }

    private static Reference<ClassLoader> deploy(List<URL> path, ClassLoader parent, int... uses)
        throws Exception {
      try (URLClassLoader loader = new URLClassLoader(path.toArray(URL[]::new), parent)) {
        var app = (IntConsumer) loader.loadClass("App").getConstructor().newInstance();
        var request = new FutureTask<>(() -> IntStream.of(uses).forEach(app), null);
        var group = (ThreadGroup) loader.loadClass("App$Group").getConstructor().newInstance();
        Thread thread = new Thread(group, request);
        thread.setContextClassLoader(loader);
        thread.start();
        request.get();
        return new WeakReference<>(loader);
      }
    }
  }
}
