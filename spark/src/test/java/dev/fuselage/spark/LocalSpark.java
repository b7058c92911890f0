package dev.fuselage.spark;

import org.apache.spark.sql.SparkSession;

/** Sessions that listen on the loopback address alone, and say little. */
final class LocalSpark {
  private LocalSpark() {}

  /** A session of its own on the one context that all tests share, since that is slow to start. */
  static SparkSession newSession() {
    return builder("local[2]").getOrCreate().newSession();
  }

  static SparkSession.Builder builder(String master) {
    return SparkSession.builder()
        .master(master)
        .appName("fuselage-test")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 2);
  }
}
