package dev.fuselage.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.fuselage.Nd;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.springframework.boot.loader.launch.JarLauncher;

/** An application's lambdas compile, and are reported by line, however it is built and packed. */
class PackagingTest {
  private static final String MAIN = "com.example.Orders";
  private static final String SOURCE =
      """
      package com.example;

      import dev.fuselage.Vec;

      public class Orders {
        enum Side { BUY, SELL, HOLD }

        record Order(long size, Side side) {}

        static long signed(Order order) {
          if (order.size() < 0) {
            throw new IllegalArgumentException("a size of " + order.size());
          }
          return switch (order.side()) {
            case BUY -> order.size();
            case SELL -> -order.size();
            case HOLD -> 0;
          };
        }

        public static void main(String[] arguments) {
          Vec<Order> orders = Vec.range(100_000).map(i -> new Order(i, i % 2 == 0 ? Side.SELL : Side.BUY));
          System.out.println("net " + orders.map(Orders::signed).reduce(0L, Long::sum));
          try {
            Vec.of(1.0).map(StrictMath::cbrt);
          } catch (UnsupportedOperationException refused) {
            System.out.println(refused.getMessage());
          }
        }
      }
      """;

  @TempDir static Path folder;
  private static Path source;

  /** The files of jars, by name. */
  private static Map<String, byte[]> application;

  private static Map<String, byte[]> libraries;

  @BeforeAll
  static void compileAndCollect() throws Exception {
    source = Files.writeString(folder.resolve("Orders.java"), SOURCE);
    Path classes = folder.resolve("javac");
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, compiling(classes)))
        .isZero();
    application = filesIn(classes);
    libraries = new TreeMap<>();
    for (Class<?> member : List.of(Nd.class, Caffeine.class, CsvReader.class)) {
      libraries.putAll(filesIn(homeOf(member)));
    }
  }

  @Test
  void inAShadedJar() throws Exception {
    runs(jar("shaded.jar", "Main-Class: " + MAIN, List.of(application, libraries)));
  }

  @Test
  void inAShadedJarWhosePackagesHaveMoved() throws Exception {
    runs(
        jar(
            "relocated.jar",
            "Main-Class: " + MAIN,
            List.of(relocated(application), relocated(libraries))));
  }

  @Test
  void inASpringBootJar() throws Exception {
    Map<String, byte[]> nested = new TreeMap<>();
    application.forEach((name, bytes) -> nested.put("BOOT-INF/classes/" + name, bytes));
    nested.put(
        "BOOT-INF/lib/fuselage.jar",
        Files.readAllBytes(jar("fuselage.jar", "Manifest-Version: 1.0", List.of(libraries))));
    runs(
        jar(
            "boot.jar",
            "Main-Class: " + JarLauncher.class.getName() + "\nStart-Class: " + MAIN,
            List.of(filesIn(homeOf(JarLauncher.class)), nested)));
  }

  @Test
  void fromEclipsesCompiler() throws Exception {
    Path classes = folder.resolve("ecj");
    StringWriter errors = new StringWriter();
    PrintWriter log = new PrintWriter(errors);
    assertThat(BatchCompiler.compile(compiling(classes), log, log, null)).as("%s", errors).isTrue();
    runs(jar("ecj.jar", "Main-Class: " + MAIN, List.of(filesIn(classes), libraries)));
  }

  private static void runs(Path jar) throws Exception {
    assertThat(JavaProcess.run(folder, "-jar", jar.toString()))
        .contains("net 50000", "the lambda at Orders.java:25 cannot be compiled");
  }

  private static String[] compiling(Path classes) throws URISyntaxException {
    return new String[] {
      "-proc:none",
      "-nowarn",
      "-source",
      "25",
      "-target",
      "25",
      "-cp",
      homeOf(Nd.class).toString(),
      "-d",
      classes.toString(),
      source.toString()
    };
  }

  private static Path homeOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static Map<String, byte[]> filesIn(Path jarOrFolder) throws IOException {
    if (Files.isRegularFile(jarOrFolder)) {
      try (FileSystem jar = FileSystems.newFileSystem(jarOrFolder)) {
        return filesIn(jar.getPath("/"));
      }
    }
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(jarOrFolder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String name = jarOrFolder.relativize(file).toString().replace('\\', '/');
        if (!name.endsWith("module-info.class")) {
          files.put(name, Files.readAllBytes(file));
        }
      }
    }
    return files;
  }

  /** Uncompressed, as Spring Boot needs a nested jar to be. */
  private static Path jar(String name, String manifest, List<Map<String, byte[]>> contents)
      throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    contents.forEach(files::putAll);
    files.put("META-INF/MANIFEST.MF", (manifest + "\n").getBytes(StandardCharsets.UTF_8));
    Path path = folder.resolve(name);
    try (FileSystem jar =
        FileSystems.newFileSystem(path, Map.of("create", true, "compressionMethod", "STORED"))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Path entry = jar.getPath("/", file.getKey());
        Files.createDirectories(entry.getParent());
        Files.write(entry, file.getValue());
      }
    }
    return path;
  }

  /** Moves Fuselage under the application's package, as Maven's shade plugin would. */
  private static Map<String, byte[]> relocated(Map<String, byte[]> files) {
    Remapper mover =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return name.replaceFirst("^dev/fuselage", "com/example/shaded");
          }
        };
    Map<String, byte[]> moved = new TreeMap<>();
    files.forEach(
        (name, bytes) -> {
          if (name.endsWith(".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(bytes).accept(new ClassRemapper(writer, mover), 0);
            moved.put(mover.map(name), writer.toByteArray());
          } else {
            moved.put(mover.map(name), bytes);
          }
        });
    return moved;
  }
}
