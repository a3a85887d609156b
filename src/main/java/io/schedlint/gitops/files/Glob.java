package io.schedlint.gitops.files;

import io.schedlint.document.InputException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A shell pattern for paths, with <code>* ** ? [a-z] {a,b}</code>. */
public final class Glob {
    private final Pattern pattern;

    private Glob(String glob, String anyCharacter) {
        StringBuilder regex = new StringBuilder();
        int braces = 0;
        for (int index = 0; index < glob.length(); index++) {
            char next = glob.charAt(index);
            int bracket = next == '[' ? glob.indexOf(']', index) : -1;
            if (glob.startsWith("**", index)) {
                boolean isFolders = glob.startsWith("**/", index);
                regex.append(isFolders ? "(?:.*/)?" : ".*");
                index += isFolders ? 2 : 1;
            } else if (next == '*' || next == '?') {
                regex.append(anyCharacter).append(next == '*' ? "*" : "");
            } else if (bracket > 0) {
                regex.append(glob.substring(index, bracket + 1).replaceFirst("^\\[!", "[^"));
                index = bracket;
            } else if (next == '{' || (braces > 0 && (next == ',' || next == '}'))) {
                regex.append(next == '{' ? "(?:" : next == ',' ? "|" : ")");
                braces += next == '{' ? 1 : next == '}' ? -1 : 0;
            } else {
                regex.append(Pattern.quote(String.valueOf(next)));
            }
        }
        try {
            pattern = Pattern.compile(regex.toString());
        } catch (PatternSyntaxException e) {
            throw new InputException(glob + " is not a valid pattern");
        }
    }

    /** A single star stays within one folder. */
    public static Glob of(String glob) {
        return new Glob(glob, "[^/]");
    }

    /** A single star matches slashes too. */
    public static Glob greedy(String glob) {
        return new Glob(glob, ".");
    }

    /** The steps of a pattern before the first that has a wildcard; all of it if it has none. */
    public static String fixedStart(String glob) {
        return glob.replaceFirst("[^/]*[*?\\[{].*", "");
    }

    public boolean matches(Path folder, Path path) {
        return pattern.matcher(folder.relativize(path).toString()).matches();
    }
}
