generatorName: typescript-fetch
inputSpec: openapi/openapi.json
outputDir: openapi/example/src/kotra
additionalProperties:
  # Node.js finds an ES module only by its whole file name.
  importFileExtension: .js
