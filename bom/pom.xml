<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose managed versions of Spark and JUnit would come with it. -->
  <groupId>dev.fuselage</groupId>
  <artifactId>fuselage-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Fuselage BOM</name>
  <description>One version for all of Fuselage's artifacts.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.fuselage</groupId>
        <artifactId>fuselage</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fuselage</groupId>
        <artifactId>fuselage-gpu</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fuselage</groupId>
        <artifactId>fuselage-script</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fuselage</groupId>
        <artifactId>fuselage-arrow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fuselage</groupId>
        <artifactId>fuselage-parquet</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fuselage</groupId>
        <artifactId>fuselage-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- So that `./build spotless:apply` finds its plugin in every module. -->
  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
