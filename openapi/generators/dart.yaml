generatorName: dart
inputSpec: openapi/openapi.json
outputDir: target/clients/dart
additionalProperties:
  pubName: kotra_client
  pubDescription: A client for Kotra
# Flutter and dart:core have classes of these names.
modelNameMappings:
  Card: PracticeCard
  Match: KotraMatch
  Step: PlayStep
