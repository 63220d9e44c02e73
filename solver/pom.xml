<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.arak</groupId>
    <artifactId>arak-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>arak-solver</artifactId>
  <description>Arak, a sparse direct solver</description>

  <dependencies>
    <dependency>
      <groupId>dev.arak</groupId>
      <artifactId>arak-threads</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.arak</groupId>
      <artifactId>arak-matrix</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.arak</groupId>
      <artifactId>arak-ordering</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.arak</groupId>
      <artifactId>arak-kernels</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.arak</groupId>
      <artifactId>arak-models</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.arak</groupId>
      <artifactId>arak-scheduler</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-core</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.arak</groupId>
      <artifactId>arak-test-matrices</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- The tests use libraries that the module does not read, and they run on the class path anyway. -->
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <pluginManagement>
      <plugins>
        <!-- What is exported to arak-mpi alone is not for users to read. -->
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <excludePackageNames>dev.arak.solver.*</excludePackageNames>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The examples are a project of their own, with a POM as plain as a user's. Here they meet the linter. -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>../docs/examples/src/main/java/dev</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
