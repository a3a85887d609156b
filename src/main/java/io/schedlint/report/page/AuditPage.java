package io.schedlint.report.page;

import io.quarkus.qute.Engine;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.RawString;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.Template;
import io.quarkus.qute.Variant;
import io.schedlint.audit.Audit;
import io.schedlint.report.SafeText;
import io.schedlint.report.audit.AuditSource;
import io.schedlint.report.audit.Kubectl;
import io.schedlint.report.audit.ServerState;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Renders an audit as one self-contained HTML page, whose Content Security Policy lets it load nothing. */
public final class AuditPage {
    private static final String STYLE = resource("page.css");
    private static final String SCRIPT = Stream.of("dom.js", "search.js", "page.js", "freshness.js")
            .map(AuditPage::resource)
            .collect(Collectors.joining());
    private static final String POLICY =
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-"
                    + digest(SCRIPT) + "'";

    /** An open tab asks its server whether it is still up to date. */
    private static final String SERVED_POLICY = POLICY + "; connect-src 'self'";

    /** The names of the template files that other templates include. */
    private static final List<String> PARTS =
            List.of("faults", "fault", "brief", "enforce", "capacity", "bar", "omitted", "key");

    private static final Template TEMPLATE = template();

    private AuditPage() {}

    public static String of(Audit audit, AuditSource origin) {
        return render(Page.of(audit, origin, null));
    }

    /** Renders the audit of the sample cluster. */
    public static String of(Audit audit, Kubectl kubectl) {
        return of(audit, AuditSource.SAMPLE);
    }

    public static String of(Audit audit, AuditSource origin, ServerState served) {
        return render(Page.of(audit, origin, served));
    }

    private static String render(Page page) {
        return TEMPLATE.data("page", page)
                .data("style", new RawString(STYLE))
                .data("script", new RawString(SCRIPT))
                .data("policy", page.server() == null ? POLICY : SERVED_POLICY)
                .render();
    }

    /** Outside Quarkus, which only serve starts, Qute needs an explicit escaper. It also escapes invisible text. */
    private static Template template() {
        HtmlEscaper markup = new HtmlEscaper(List.of(Variant.TEXT_HTML));
        Engine engine = Engine.builder()
                .addDefaults()
                .addValueResolver(new ReflectionValueResolver())
                .addResultMapper((value, expression) -> value instanceof RawString
                        ? value.toString()
                        : markup.map(SafeText.line(value.toString()), expression))
                .timeout(Duration.ofMinutes(2).toMillis())
                .build();
        PARTS.forEach(part -> engine.putTemplate(part, engine.parse(resource(part + ".html"))));
        return engine.parse(resource("page.html"));
    }

    private static String resource(String name) {
        try (InputStream text = Objects.requireNonNull(AuditPage.class.getResourceAsStream(name), name)) {
            // A browser turns CRLF into LF before it takes the script's digest.
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String digest(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
