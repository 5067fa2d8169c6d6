<!-- Only fetches Checkstyle, for scripts/lint. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ecsuite</groupId>
    <artifactId>kit</artifactId>
    <version>1</version>
    <relativePath>../ecsuite/parent.xml</relativePath>
  </parent>
  <artifactId>linters</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.puppycrawl.tools</groupId>
      <artifactId>checkstyle</artifactId>
      <version>10.21.4</version>
    </dependency>
  </dependencies>
</project>
