import java.io.*;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Builds and runs submission.java. It has three uses:
 *
 * <p>"build FUNCTION" compiles the file, and writes "function" to descriptor 3 if the file has that
 * function. "call FUNCTION N" writes the function's result there as JSON. "run N" runs its main.
 */
class NQueensDriver {
    static final Path CLASSES = Path.of("classes");
    /** LeetCode supplies these imports for its users. */
    static final String SUPPLIED =
        "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*;";

    public static void main(String[] args) throws Throwable {
        try {
            if (args[0].equals("run"))
                runMain(args[1]);
            else
                answer(args[0].equals("build") ? build(args[1]) : call(args[1], Integer.parseInt(args[2])));
        } catch (InvocationTargetException thrown) {
            System.err.println(thrown.getCause());
            System.exit(1);
        }
    }

    static void answer(String result) throws IOException {
        try (OutputStream channel = new FileOutputStream("/dev/fd/3")) {
            channel.write(result.getBytes(StandardCharsets.UTF_8));
        }
        System.exit(0);
    }

    /** Compiles the text whatever its public class is called, since a submission is seldom named after its class. */
    static boolean compile(String name, String text, Writer errors) {
        JavaFileObject file = new SimpleJavaFileObject(URI.create(name), JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean lenient) { return text; }
            @Override public boolean isNameCompatible(String simpleName, Kind kind) { return !simpleName.contains("-"); }
        };
        List<String> options = List.of("-nowarn", "-proc:none", "-d", CLASSES.toString());
        return ToolProvider.getSystemJavaCompiler().getTask(errors, null, null, options, null, List.of(file)).call();
    }

    /** The supplied imports may clash with the file's own, so a second try goes without them. */
    static String build(String function) throws Exception {
        String text = new String(Files.readAllBytes(Path.of("submission.java")), StandardCharsets.UTF_8).replace("\uFEFF", "");
        String supplied = text.replaceFirst("(?ms)\\A(.*?^\\s*package\\s+[\\w.]+\\s*;)?", "$0" + SUPPLIED);
        StringWriter errors = new StringWriter();
        Files.createDirectories(CLASSES);
        if (!compile("submission.java", supplied, errors) && !compile("submission.java", text, new StringWriter())) {
            System.err.print(errors);
            System.exit(1);
        }
        compile("Driver.java", Files.readString(Path.of("Driver.java")), errors);
        return find(function).isPresent() ? "function" : "";
    }

    /** Returns the methods of that name in all the submission's classes. */
    static Stream<Method> methods(String name) throws Exception {
        List<Method> all = new ArrayList<>();
        try (Stream<Path> files = Files.walk(CLASSES)) {
            ClassLoader loader = new java.net.URLClassLoader(new java.net.URL[] {CLASSES.toUri().toURL()});
            for (Path file : files.filter(f -> f.toString().endsWith(".class")).sorted().collect(Collectors.toList())) {
                String type = CLASSES.relativize(file).toString().replaceAll("\\.class$", "").replace('/', '.');
                if (!type.startsWith("NQueensDriver"))
                    all.addAll(List.of(Class.forName(type, false, loader).getDeclaredMethods()));
            }
        }
        return all.stream().filter(m -> m.getName().equals(name) && !Modifier.isAbstract(m.getModifiers()));
    }

    /** Finds LeetCode's function. A method that prints its boards, or only says whether any exist, belongs to a program. */
    static Optional<Method> find(String function) throws Exception {
        return methods(function)
            .filter(m -> m.getParameterCount() == 1 && List.of(int.class, long.class, Integer.class).contains(m.getParameterTypes()[0]))
            .filter(m -> !m.getReturnType().isPrimitive() || (function.startsWith("total") && !List.of(void.class, boolean.class).contains(m.getReturnType())))
            .findFirst();
    }

    /** Makes an object with its simplest constructor, and passes n for each primitive parameter. */
    static Object make(Class<?> type, int n) throws Exception {
        if (type.isPrimitive())
            return n;
        Constructor<?> simplest = Collections.min(List.of(type.getDeclaredConstructors()), Comparator.comparing(Constructor::getParameterCount));
        List<Object> arguments = new ArrayList<>();
        for (Class<?> parameter : simplest.getParameterTypes())
            arguments.add(make(parameter, n));
        simplest.setAccessible(true);
        return simplest.newInstance(arguments.toArray());
    }

    static Object invoke(Method method, int n, Object argument) throws Exception {
        method.setAccessible(true);
        return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : make(method.getDeclaringClass(), n), argument);
    }

    static String call(String function, int n) throws Exception {
        return toJson(invoke(find(function).get(), n, n));
    }

    static void runMain(String n) throws Exception {
        Optional<Method> main = methods("main").filter(m -> Arrays.equals(m.getParameterTypes(), new Class<?>[] {String[].class})).findFirst();
        if (main.isEmpty())
            throw new InvocationTargetException(new NoSuchMethodError("the file has no main, nor the function that is asked for"));
        invoke(main.get(), Integer.parseInt(n), new String[] {n});
    }

    static String toJson(Object value) {
        StringJoiner items = new StringJoiner(",", "[", "]");
        if (value instanceof Iterable)
            ((Iterable<?>) value).forEach(item -> items.add(toJson(item)));
        else if (value != null && value.getClass().isArray())
            IntStream.range(0, Array.getLength(value)).forEach(i -> items.add(toJson(Array.get(value, i))));
        else
            return value == null || value instanceof Number ? String.valueOf(value) : "\"" + value + "\"";
        return items.toString();
    }
}
