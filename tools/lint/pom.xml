<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs Checkstyle on every Java file in the repository. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>orchestrate</groupId>
  <artifactId>lint</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <configLocation>${project.basedir}/checkstyle.xml</configLocation>
          <sourceDirectories>${project.basedir}/../..</sourceDirectories>
          <excludes>**/target/**,**/node_modules/**</excludes>
          <inputEncoding>UTF-8</inputEncoding>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
