package io.schedlint.edit;

import io.schedlint.document.text.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collects the comments that a series of edits takes out of a text, and puts them back at the end. A comment follows its
 * entry if that was written again elsewhere. Otherwise it gets a line of its own where the entry was.
 */
final class DisplacedComments {
    private static final class Displaced {
        final String text;
        /** The entry that it is about: the first on its line or, for a comment on a line of its own, the next. */
        final @Nullable DocumentEntry subject;

        final boolean followsValue;
        final String indentation;
        /** Where it was taken out, in the text as it is now. */
        int offset;

        Displaced(String text, @Nullable DocumentEntry subject, boolean followsValue, String indentation, int offset) {
            this.text = text;
            this.subject = subject;
            this.followsValue = followsValue;
            this.indentation = indentation;
            this.offset = offset;
        }
    }

    private final String lineEnd;
    private final List<DocumentEntry> original;
    private final List<Displaced> displaced = new ArrayList<>();

    DisplacedComments(Syntax original, String lineEnd) {
        this.original = DocumentEntry.all(original);
        this.lineEnd = lineEnd;
    }

    /** Records the comments that one edit removes, given the text and its tree before and after the edit. */
    void follow(Edit edit, String before, Syntax oldRoot, String after, Syntax newRoot) {
        int newEnd = edit.start() + edit.replacement().length();
        for (Displaced comment : displaced) {
            comment.offset = comment.offset > edit.end()
                    ? comment.offset + newEnd - edit.end()
                    : Math.min(comment.offset, edit.start());
        }
        List<String> kept = new ArrayList<>();
        within(after, newRoot, edit.start(), newEnd).forEach(comment -> kept.add(comment.text()));
        for (Comment comment : within(before, oldRoot, edit.start(), edit.end())) {
            if (!kept.remove(comment.text())) {
                DocumentEntry subject = subject(comment, before, oldRoot, edit.end());
                displaced.add(new Displaced(
                        comment.text(),
                        subject,
                        subject != null && subject.start() < comment.start(),
                        indentation(edit, before),
                        edit.start()));
            }
        }
    }

    /** A comment at the end of a line that starts with a dash is about the key on that line, not the whole element. */
    private static @Nullable DocumentEntry subject(Comment comment, String text, Syntax root, int end) {
        int line = LineBounds.start(text, comment.start());
        return DocumentEntry.all(root).stream()
                .filter(entry -> entry.start() >= line && entry.start() < end)
                .filter(entry -> entry.start() > comment.start() || !entry.isBlockElement())
                .findFirst()
                .orElse(null);
    }

    /** The indentation of the entry that the edit changes. A removal starts with the line break before the entry. */
    private static String indentation(Edit edit, String text) {
        String removed = edit.replacement().isEmpty() ? text.substring(edit.start(), edit.end()) : "";
        return LineBounds.indentation(
                text, edit.start() + removed.length() - removed.stripLeading().length());
    }

    /** The edited text, with every comment of the original in it. */
    String restore(String text, Syntax root) {
        if (displaced.isEmpty()) {
            return text;
        }
        List<DocumentEntry> written = DocumentEntry.all(root).stream()
                .filter(entry ->
                        original.stream().noneMatch(old -> old.keys().equals(entry.keys()) && old.hasValueOf(entry)))
                .toList();
        Set<Integer> commentedLines = new HashSet<>();
        Comment.all(text, root).forEach(comment -> commentedLines.add(LineBounds.end(text, comment.start())));
        List<Edit> insertions = new ArrayList<>();
        for (Displaced comment : displaced) {
            DocumentEntry successor = comment.subject == null ? null : successor(comment.subject, written);
            if (successor == null) {
                insertions.add(
                        LineBounds.end(text, comment.offset) == comment.offset
                                ? Edit.insert(comment.offset, lineEnd + comment.indentation + comment.text)
                                : above(text, comment.offset, comment.indentation, comment));
            } else if (comment.followsValue && commentedLines.add(LineBounds.end(text, successor.start()))) {
                insertions.add(Edit.insert(LineBounds.end(text, successor.start()), " " + comment.text));
            } else {
                insertions.add(
                        above(text, successor.start(), LineBounds.indentation(text, successor.start()), comment));
            }
        }
        insertions.sort(Comparator.comparingInt(Edit::start));
        return Edit.apply(insertions, text);
    }

    /** The newly written entry with the same value, and with the most keys and enclosing values in common. */
    private static @Nullable DocumentEntry successor(DocumentEntry old, List<DocumentEntry> written) {
        return written.stream()
                .filter(entry -> entry.hasValueOf(old))
                .filter(entry -> entry.node().value().isContainerNode() || entry.sharedKeys(old) > 0)
                .max(Comparator.comparingInt((DocumentEntry entry) -> entry.sharedValues(old))
                        .thenComparingInt(entry -> entry.sharedKeys(old)))
                .orElse(null);
    }

    private Edit above(String text, int offset, String indentation, Displaced comment) {
        return Edit.insert(LineBounds.start(text, offset), indentation + comment.text + lineEnd);
    }

    private static List<Comment> within(String text, Syntax root, int start, int end) {
        return !text.substring(start, end).contains("#")
                ? List.of()
                : Comment.all(text, root).stream()
                        .filter(comment -> comment.start() >= start && comment.start() < end)
                        .toList();
    }
}
