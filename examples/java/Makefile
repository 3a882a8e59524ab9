VENV ?= ../../.venv
BUILD ?= build
URL ?= http://127.0.0.1:8000

GENERATOR := $(wildcard $(VENV)/lib/*/site-packages/openapi_generator_cli/openapi-generator.jar)
GENERATE := java -Dlog.level=error -jar $(GENERATOR) generate --input-spec $(BUILD)/openapi.json
# The generator's jar also holds Jackson and JSR 305, which is all that the Java client needs.
LIBRARIES ?= $(GENERATOR)

.PHONY: run
.DELETE_ON_ERROR:

run: $(BUILD)/client.jar
	@javac -proc:none -cp $<:$(LIBRARIES) -d $(BUILD)/example src/*.java
	@java -cp $(BUILD)/example:$<:$(LIBRARIES) Main $(URL)

$(BUILD)/openapi.json: ../../openapi/openapi.json ../../service/regelverk/api/openapi/jvm.py
	mkdir -p $(BUILD)
	$(VENV)/bin/regelverk openapi --jvm > $@

# The empty template leaves out @Generated, which would need one more library.
$(BUILD)/client.jar: $(BUILD)/openapi.json java.yaml
	rm -rf $(BUILD)/java
	$(GENERATE) --config java.yaml --template-dir templates --output $(BUILD)/java > /dev/null
	javac -proc:none -encoding UTF-8 -cp $(LIBRARIES) -d $(BUILD)/java/classes $$(find $(BUILD)/java/src/main/java -name '*.java')
	jar --create --file $@ -C $(BUILD)/java/classes .

# Only the models: the rest of the Kotlin client needs OkHttp and Jackson's Kotlin module.
$(BUILD)/kotlin-models.jar: $(BUILD)/openapi.json kotlin.yaml
	rm -rf $(BUILD)/kotlin
	$(GENERATE) --config kotlin.yaml --output $(BUILD)/kotlin > /dev/null
	kotlinc -J-Xmx3g -nowarn -include-runtime -cp $(LIBRARIES) -d $@ $(BUILD)/kotlin/src/main/kotlin/regelverk/client/models
