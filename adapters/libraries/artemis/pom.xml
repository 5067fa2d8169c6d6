<project>
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ecsuite</groupId>
    <artifactId>kit</artifactId>
    <version>1</version>
    <relativePath>ecsuite/parent.xml</relativePath>
  </parent>
  <artifactId>artemis-adapter</artifactId>

  <properties>
    <library.version>2.3.0</library.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.onedaybeard.artemis</groupId>
      <artifactId>artemis-odb</artifactId>
      <version>${library.version}</version>
    </dependency>
  </dependencies>
</project>
