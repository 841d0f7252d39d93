<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>shop</groupId><artifactId>top</artifactId><version>1</version></parent>
  <artifactId>lib</artifactId>
</project>
