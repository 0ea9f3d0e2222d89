# The plain `dart` generator sends an empty list for one that was left out, and `"dice": []` is refused.
generatorName: dart-dio
inputSpec: openapi/openapi.json
outputDir: target/clients/dart
additionalProperties:
  pubName: kotra_client
  pubDescription: A client for Kotra
