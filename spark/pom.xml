<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fuselage</groupId>
    <artifactId>fuselage-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fuselage-spark</artifactId>
  <name>Fuselage for Apache Spark</name>
  <description>Fused kernels on the columns of Spark Datasets.</description>

  <properties>
    <!-- Spark's jars name annotations and jars that are not on the path. -->
    <javac.lint>all,-incubating,-processing,-serial,-classfile,-path</javac.lint>
    <!-- Nothing in these tests runs for long enough to repay the optimizing compiler. -->
    <test.jvmFlags>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</test.jvmFlags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fuselage</groupId>
      <artifactId>fuselage-script</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- For test-versions: the Hadoop that comes with Spark 4.0 and 4.1 does not start on JDK 25. -->
    <profile>
      <id>newer-hadoop</id>
      <dependencyManagement>
        <dependencies>
          <dependency>
            <groupId>org.apache.hadoop</groupId>
            <artifactId>hadoop-client-api</artifactId>
            <version>3.5.0</version>
          </dependency>
          <dependency>
            <groupId>org.apache.hadoop</groupId>
            <artifactId>hadoop-client-runtime</artifactId>
            <version>3.5.0</version>
          </dependency>
        </dependencies>
      </dependencyManagement>
    </profile>
  </profiles>
</project>
