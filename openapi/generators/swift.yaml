generatorName: swift6
inputSpec: openapi/openapi.json
outputDir: target/clients/swift
additionalProperties:
  projectName: KotraClient
  responseAs: AsyncAwait
