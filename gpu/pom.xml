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

  <artifactId>fuselage-gpu</artifactId>
  <name>Fuselage GPU</name>
  <description>Runs Fuselage on OpenCL and CUDA devices.</description>

  <dependencies>
    <dependency>
      <groupId>dev.fuselage</groupId>
      <artifactId>fuselage</artifactId>
    </dependency>
  </dependencies>
</project>
