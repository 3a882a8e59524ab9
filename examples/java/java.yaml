# openapi-generator's settings for Java, on Jackson and the JDK's own HTTP client.
generatorName: java
library: native
invokerPackage: regelverk.client
apiPackage: regelverk.client.api
modelPackage: regelverk.client.model
# A method named wait() would collide with Object's.
parameterNameMappings: { wait: waitSeconds }
additionalProperties:
  # A list that was not set is left out, and not sent empty.
  containerDefaultToNull: true
  # A later release may add a value to an enum.
  enumUnknownDefaultCase: true
  # A later release may add a parameter, which would change the signature of a method that takes them one by one.
  useSingleRequestParameter: true
  openApiNullable: false
  supportUrlQuery: false
  hideGenerationTimestamp: true
globalProperties: { apiTests: false, modelTests: false, apiDocs: false, modelDocs: false }
