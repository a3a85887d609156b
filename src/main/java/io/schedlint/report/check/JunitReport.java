package io.schedlint.report.check;

import io.schedlint.advice.release.Release;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.report.JudgementText;
import io.schedlint.report.Palette;
import io.schedlint.report.SafeText;
import io.schedlint.report.UnreadableKindEffects;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Predicate;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** {@code -o junit}: a test case for each workload, which fails at the same verdicts as the command. */
public final class JunitReport {
    private final XMLStreamWriter xml;
    private final Predicate<Judgement> threshold;

    private JunitReport(XMLStreamWriter xml, Predicate<Judgement> threshold) {
        this.xml = xml;
        this.threshold = threshold;
    }

    public static void print(CheckResult result, Predicate<Judgement> threshold, PrintWriter out) {
        try {
            new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out), threshold).suite(result);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        out.println();
    }

    private void suite(CheckResult result) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        for (String element : List.of("testsuites", "testsuite")) {
            open(element, "name", "schedlint");
            xml.writeAttribute("tests", Integer.toString(result.entries().size()));
            xml.writeAttribute(
                    "failures",
                    Long.toString(result.entries().stream().filter(this::fails).count()));
            xml.writeAttribute("errors", "0");
        }
        xml.writeAttribute(
                "skipped",
                Long.toString(result.entries().stream().filter(this::isSkipped).count()));
        open("properties");
        open("property", "name", "release", "value", result.release().verdict().title());
        xml.writeEndElement();
        xml.writeEndElement();
        for (CheckedWorkload workload : result.entries()) {
            testCase(workload);
        }
        if (!result.unreadable().isEmpty()) {
            open("system-err");
            for (String gap : UnreadableKindEffects.describe(result.unreadable())) {
                xml.writeCharacters(SafeText.line(gap) + "\n");
            }
            xml.writeEndElement();
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
        xml.flush();
    }

    private void testCase(CheckedWorkload workload) throws XMLStreamException {
        Judgement judgement = workload.judgement();
        String file = workload.lead().file();
        String template = workload.origin().template();
        open(
                "testcase",
                "name",
                judgement.workload().equals(Release.KEY)
                        ? "All workloads together"
                        : JudgementText.name(judgement.workload()),
                "classname",
                template.isEmpty() ? file : template,
                "file",
                file);
        xml.writeAttribute("line", Integer.toString(workload.lead().line()));
        if (!workload.isClean()) {
            String message = JudgementText.outcome(judgement)
                    + (judgement.findings().isEmpty()
                            ? ""
                            : ": " + judgement.findings().get(0).message());
            if (fails(workload)) {
                open("failure", "type", judgement.effectiveVerdict().title(), "message", message);
            } else if (isSkipped(workload)) {
                open(
                        "skipped",
                        "message",
                        (workload.isOldFault() ? "no worse than at the base revision: " : "") + message);
            } else {
                open("system-out");
            }
            StringWriter details = new StringWriter();
            TextReport.describe(workload, new PrintWriter(details), Palette.PLAIN);
            xml.writeCharacters(details.toString());
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private void open(String element, String... attributes) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int index = 0; index < attributes.length; index += 2) {
            xml.writeAttribute(attributes[index], SafeText.line(attributes[index + 1]));
        }
    }

    private boolean fails(CheckedWorkload workload) {
        return workload.isNewFault() && threshold.test(workload.judgement());
    }

    private boolean isSkipped(CheckedWorkload workload) {
        return workload.isOldFault()
                || (workload.judgement().effectiveVerdict() == Verdict.UNKNOWN && !fails(workload));
    }
}
