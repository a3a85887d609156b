package io.schedlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -o json                            | specify the input: -f FILE, --chart DIR, -k DIR or --gitops PATH
            -f a.yaml --chart src              | give only one of -f, --chart, -k and --gitops
            -k src --destination prod          | --destination works only with --gitops
            -k src --api-versions a/v1         | --api-versions works only with --chart and --gitops
            --gitops=                          | --gitops was given an empty name
            --gitops gone                      | cannot read gone: no such file or folder
            -k src --set a=b                   | work only with --chart
            --chart=                           | --chart was given an empty name
            --chart ./gone                     | cannot read ./gone: no such file or folder
            --chart src --values gone.yaml     | cannot read gone.yaml: no such file or folder
            --chart src --chart-version 1.0.0  | --chart-version is for a chart in a repository
            -k pom.xml                         | pom.xml is not a folder
            """)
    void misuseIsToldBeforeTheClusterIsRead(String line, String message) {
        StringWriter err = new StringWriter();
        String[] words = ("check --snapshot unread.json " + line).split(" ", -1);

        assertThat(Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), words))
                .isEqualTo(2);
        assertThat(err.toString()).contains(message);
    }
}
