import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles each file alone. See restore_judges.py for the lines that go in and out. */
public class RestoreJudge {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "100000");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");
    private static final Pattern UNRESOLVED =
            Pattern.compile("symbol: +(?:class|variable|method) ([\\w$]+)|package ([\\w$]+)");

    public static void main(String[] arguments) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            String quoted = line.substring("{\"text\": \"".length(), line.lastIndexOf("\", \"suffix"));
            System.out.println(read(ESCAPE.matcher(quoted).replaceAll(e -> unescape(e.group(1)))));
        }
    }

    private static String read(String text) throws IOException {
        var file = new SimpleJavaFileObject(URI.create("string:///A.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean lenient) {
                return text;
            }
        };
        var problems = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) COMPILER.getTask(null, FILES, problems, OPTIONS, null, List.of(file));
        CompilationUnitTree unit = task.parse().iterator().next();
        int errors = problems.getDiagnostics().size();
        List<String> code = new ArrayList<>();
        for (Tree type : unit.getTypeDecls()) {
            code.add(Trees.instance(task).getDocComment(TreePath.getPath(unit, type)) + type);
        }
        List<String> imports = unit.getImports().stream().map(ImportTree::toString).toList();
        Set<String> undefined = new TreeSet<>();
        if (errors == 0 && unit.getModule() == null) {
            task.analyze();
        }
        for (var problem : problems.getDiagnostics()) {
            Matcher found = UNRESOLVED.matcher(problem.getMessage(Locale.ROOT));
            if (found.find()) {
                undefined.add(found.group(found.group(1) == null ? 2 : 1));
            }
        }
        // The libraries are not at hand, so what is imported from one is unresolved too.
        undefined.removeIf(name -> imports.stream().anyMatch(i -> i.contains("." + name + ";")));
        return "{\"errors\": %d, \"prologue\": %s, \"code\": %s, \"imports\": %s, \"undefined\": %s}"
                .formatted(errors, json(List.of("" + unit.getPackage())), json(code), json(imports), json(undefined));
    }

    private static String unescape(String escape) {
        int known = "nrtbf".indexOf(escape);
        String plain = known < 0 ? escape : "" + "\n\r\t\b\f".charAt(known);
        return Matcher.quoteReplacement(
                escape.length() > 1 ? "" + (char) Integer.parseInt(escape.substring(1), 16) : plain);
    }

    private static String json(Collection<String> texts) {
        var unsafe = Pattern.compile("[^ -~]|[\"\\\\]");
        return texts.stream()
                .map(text -> unsafe.matcher(text).replaceAll(c -> "\\\\u%04x".formatted((int) c.group().charAt(0))))
                .collect(Collectors.joining("\", \"", texts.isEmpty() ? "[" : "[\"", texts.isEmpty() ? "]" : "\"]"));
    }
}
