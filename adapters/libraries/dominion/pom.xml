<project>
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ecsuite</groupId>
    <artifactId>kit</artifactId>
    <version>1</version>
    <relativePath>ecsuite/parent.xml</relativePath>
  </parent>
  <artifactId>dominion-adapter</artifactId>

  <properties>
    <library.version>0.9.0</library.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.dominion.ecs</groupId>
      <artifactId>dominion-ecs-engine</artifactId>
      <version>${library.version}</version>
    </dependency>
  </dependencies>
</project>
