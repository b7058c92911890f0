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

  <artifactId>fuselage</artifactId>
  <name>Fuselage</name>
  <description>Lazy arrays, fused and compiled to SIMD on all cores.</description>

  <dependencies>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>3.2.4</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Most tests are small, and keep only one core busy. -->
          <forkCount>2</forkCount>
        </configuration>
        <executions>
          <!-- Without AVX-512, other code is generated. Processors that are not x86 ignore the flag. -->
          <execution>
            <id>property-tests-on-avx2</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>property</groups>
              <argLine>${test.argLine} -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=2 -Dfuselage.simd=always ${test.jvmFlags}</argLine>
              <reportNameSuffix>avx2</reportNameSuffix>
            </configuration>
          </execution>
          <!-- Small arrays then take the paths of large ones. Threshold lists them. -->
          <execution>
            <id>property-tests-on-lowered-thresholds</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>property</groups>
              <argLine>${test.argLine} -Dfuselage.test.thresholds=lowered ${test.jvmFlags}</argLine>
              <reportNameSuffix>lowered</reportNameSuffix>
            </configuration>
          </execution>
          <!-- Small arrays then take the planner, and not the short path. -->
          <execution>
            <id>tests-with-everything-planned</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.argLine} -Dfuselage.test.thresholds=planned ${test.jvmFlags}</argLine>
              <reportNameSuffix>planned</reportNameSuffix>
              <!-- These are slow, and would only repeat themselves. -->
              <excludes>
                <exclude>**/*$*</exclude>
                <exclude>**/ArchitectureTest.java</exclude>
                <exclude>**/FullHeapTest.java</exclude>
                <exclude>**/OtherJvmsTest.java</exclude>
                <exclude>**/WithoutDesktopTest.java</exclude>
                <exclude>**/cpu/sort/*.java</exclude>
                <exclude>**/io/NpyTest.java</exclude>
                <exclude>**/io/Table*Test.java</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
