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

  <artifactId>fuselage-examples</artifactId>
  <name>Fuselage examples</name>
  <description>Short programs, and the tests that run them and the code in the docs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.fuselage</groupId>
      <artifactId>fuselage-script</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.fuselage</groupId>
      <artifactId>fuselage-arrow</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.fuselage</groupId>
      <artifactId>fuselage-parquet</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.fuselage</groupId>
      <artifactId>fuselage-gpu</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.fuselage</groupId>
      <artifactId>fuselage-spark</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>test</scope>
      <exclusions>
        <!-- Spark brings another of Arrow's allocators. -->
        <exclusion>
          <groupId>org.apache.arrow</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- For PackagingTest. -->
    <dependency>
      <groupId>org.eclipse.jdt</groupId>
      <artifactId>ecj</artifactId>
      <version>3.46.100</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.9.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-loader</artifactId>
      <version>4.2.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Examples write files into the current directory. -->
          <workingDirectory>${project.build.directory}/scratch</workingDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
