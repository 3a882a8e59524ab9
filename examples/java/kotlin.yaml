# openapi-generator's settings for Kotlin, on Jackson and OkHttp.
generatorName: kotlin
library: jvm-okhttp4
packageName: regelverk.client
additionalProperties:
  # Moshi and Gson read a whole number in a field of type Any as 5.0, which the service refuses as an integer.
  serializationLibrary: jackson
  enumPropertyNaming: UPPERCASE
  # A later release may add a value to an enum.
  enumUnknownDefaultCase: true
globalProperties: { apiTests: false, modelTests: false, apiDocs: false, modelDocs: false }
