generatorName: kotlin
inputSpec: openapi/openapi.json
outputDir: target/clients/kotlin
additionalProperties:
  artifactId: kotra-client
  groupId: kotra
  packageName: kotra.client
  library: jvm-okhttp4
  useCoroutines: true
