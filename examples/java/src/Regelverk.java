import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import regelverk.client.ApiClient;
import regelverk.client.ApiException;
import regelverk.client.model.Problem;

/** What a backend needs beside the generated client. */
final class Regelverk {
    private static final int TRIES = 5;
    private static final Set<Integer> PASSING = Set.of(408, 429, 502, 503, 504);

    /** Leaves out a field that is null, but keeps a null in a map, which a log's hashes and a fight's state need. */
    static final ObjectMapper JSON = ApiClient.createDefaultObjectMapper()
            .setDefaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_NULL, Include.ALWAYS));

    interface Call<Reply> {
        Reply send() throws ApiException;
    }

    private Regelverk() {}

    static ApiClient connect(String url, String apiKey) {
        var client = new ApiClient().setObjectMapper(JSON).setReadTimeout(Duration.ofSeconds(30));
        client.updateBaseUri(url.replaceAll("/+$", ""));
        if (apiKey != null) client.setRequestInterceptor(each -> each.header("Authorization", "Bearer " + apiKey));
        return client;
    }

    /** Tries again after a lost connection or a passing refusal. A roll must have its key or its seed beforehand. */
    static <Reply> Reply retrying(Call<Reply> call) throws ApiException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return call.send();
            } catch (ApiException failure) {
                boolean passing = failure.getCause() instanceof IOException || PASSING.contains(failure.getCode());
                if (!passing || attempt == TRIES) throw failure;
                Thread.sleep(retryAfterMillis(failure).orElse(100L << attempt));
            }
        }
    }

    private static Optional<Long> retryAfterMillis(ApiException failure) {
        return Optional.ofNullable(failure.getResponseHeaders())
                .flatMap(headers -> headers.firstValue("Retry-After"))
                .filter(seconds -> seconds.matches("\\d{1,4}"))
                .map(seconds -> Long.parseLong(seconds) * 1000);
    }

    /** Why the service refused. Branch on its code. A failure without a reply is thrown on. */
    static Problem problemOf(ApiException failure) throws ApiException, IOException {
        if (failure.getResponseBody() == null) throw failure;
        return JSON.readValue(failure.getResponseBody(), Problem.class);
    }
}
