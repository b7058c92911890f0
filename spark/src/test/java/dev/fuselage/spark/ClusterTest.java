package dev.fuselage.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A standalone master and two workers, as processes on the loopback address. */
@Tag("large")
@Timeout(600)
class ClusterTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private final List<Process> daemons = new ArrayList<>();

  @TempDir Path home;

  @AfterEach
  void stopTheCluster() {
    for (Process daemon : daemons) {
      List<ProcessHandle> all =
          Stream.concat(Stream.of(daemon.toHandle()), daemon.descendants()).toList();
      all.forEach(ProcessHandle::destroyForcibly);
      all.forEach(process -> process.onExit().join());
    }
  }

  @Test
  void theAnswerSurvivesTheLossOfAnExecutor() throws Exception {
    Files.createDirectory(home.resolve("jars")); // a worker insists on it
    String port = freePort();
    String master = "spark://127.0.0.1:" + port;
    start("master.Master", "--port", port);
    for (String name : List.of("first", "second")) {
      start(
          "worker.Worker",
          "--cores",
          "1",
          "--memory",
          "1g",
          "--work-dir",
          home.resolve(name).toString(),
          master);
    }

    // A JVM has one context at a time.
    LocalSpark.newSession().stop();
    String mark = home.resolve("killed").toString();
    try (SparkSession spark =
        LocalSpark.builder(master)
            .config("spark.executor.extraClassPath", CLASS_PATH)
            .getOrCreate()) {
      Ufunc square = Ufunc.of((Long n) -> n * n);
      NdArray total =
          Batches.of(spark.range(0, 1_000_000, 1, 20).toDF(), "id")
              .reduce(
                  columns -> {
                    dieOnceHalfWay(columns.getFirst(), mark);
                    return square.apply(columns.getFirst());
                  },
                  Ufunc.ADD)
              .orElseThrow();
      assertThat(total.toLong()).isEqualTo(LongStream.range(0, 1_000_000).map(n -> n * n).sum());

      String table = home.resolve("table").toString();
      spark.range(0, 100_000, 1, 4).selectExpr("id", "id % 3 as key").write().parquet(table);
      Dataset<Row> rows = spark.read().parquet(table);
      assertThat(
              Batches.of(rows, "id")
                  .map("y", DataTypes.LongType, square)
                  .groupBy("key")
                  .sum("y")
                  .collectAsList())
          .containsExactlyInAnyOrderElementsOf(
              rows.selectExpr("key", "id * id as y").groupBy("key").sum("y").collectAsList());
    }
    assertThat(Path.of(mark)).exists();
  }

  /** Ends the executor as a kill would, in the middle of a partition. */
  private static void dieOnceHalfWay(NdArray ids, String mark) {
    if (ids.equal(525_000).any().toBoolean() && new File(mark).mkdir()) {
      Runtime.getRuntime().halt(137);
    }
  }

  private void start(String daemon, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-Dspark.master.rest.enabled=false",
            "-cp",
            CLASS_PATH,
            "org.apache.spark.deploy." + daemon,
            "--host",
            "127.0.0.1",
            "--webui-port",
            "0"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("daemon" + daemons.size() + ".log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "JAVA_HOME",
                System.getProperty("java.home")));
    daemons.add(builder.start());
  }

  private static String freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return Integer.toString(socket.getLocalPort());
    }
  }
}
