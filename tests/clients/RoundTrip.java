import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.databind.ObjectMapper;

/** Reads a list of [class names, value], takes each value through those generated classes in turn, and prints them. */
public class RoundTrip {
    public static void main(String[] arguments) throws Exception {
        var json = new ObjectMapper()
                .setDefaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_NULL, Include.ALWAYS));
        var results = json.createArrayNode();
        for (var pair : json.readTree(System.in)) {
            Object value = pair.get(1);
            for (var name : pair.get(0)) {
                value = json.convertValue(value, Class.forName(arguments[0] + "." + name.asText()));
            }
            results.addPOJO(value);
        }
        json.writeValue(System.out, results);
    }
}
