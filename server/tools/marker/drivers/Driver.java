import java.io.*;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/** Does the steps "build FILE...", "call N" and "run N" for Java. languages.h describes them. */
class NQueensDriver {
    static final Path BUILD = Path.of(System.getenv("BUILD"));
    static final String FUNCTION = System.getenv("FUNCTION");
    /** LeetCode supplies these imports for its users. */
    static final String SUPPLIED =
        "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*;";

    public static void main(String[] args) throws Throwable {
        try {
            if (args[0].equals("build"))
                answer(build(List.of(args).subList(1, args.length)));
            else if (args[0].equals("call"))
                answer(call(Integer.parseInt(args[1])));
            else
                runMain(args[1]);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            report(thrown.getCause());
            System.exit(1);
        }
    }

    /** Prints the submission's part of the stack, and ends with the error and its line. */
    static void report(Throwable error) {
        List<StackTraceElement> frames = Stream.of(error.getStackTrace())
            .filter(frame -> frame.getModuleName() == null && !frame.getClassName().startsWith("NQueensDriver"))
            .limit(10).collect(Collectors.toList());
        frames.forEach(frame -> System.err.println("at " + frame));
        String place = frames.isEmpty() ? "" : frames.get(0).getFileName() + ":" + frames.get(0).getLineNumber() + ": ";
        System.err.println(place + error);
    }

    static void answer(String result) throws IOException {
        try (OutputStream channel = new FileOutputStream("/dev/fd/3")) {
            channel.write(result.getBytes(StandardCharsets.UTF_8));
        }
        System.exit(0);
    }

    /** Wraps a text whatever its public class is called, since a submission is seldom named after its class. */
    static JavaFileObject source(String name, String text) throws Exception {
        return new SimpleJavaFileObject(new URI(null, null, "/" + name, null), JavaFileObject.Kind.SOURCE) {
            @Override public String getName() { return name; }
            @Override public CharSequence getCharContent(boolean lenient) { return text; }
            @Override public boolean isNameCompatible(String simpleName, Kind kind) { return !simpleName.contains("-"); }
        };
    }

    /** Reads the submission's files, and adds `imports` to each. */
    static List<JavaFileObject> sources(List<String> files, String imports) throws Exception {
        List<JavaFileObject> sources = new ArrayList<>();
        for (String file : files) {
            byte[] bytes = Files.readAllBytes(Path.of(System.getenv("SOURCES"), file));
            String text = new String(bytes, StandardCharsets.UTF_8).replace("\uFEFF", "");
            // An IDE adds module-info.java and package-info.java, and unit tests need a library.
            if (!file.endsWith("-info.java") && !(files.size() > 1 && text.contains("org.junit")))
                sources.add(source(file, text.replaceFirst("(?ms)\\A(.*?^\\s*package\\s+[\\w.]+\\s*;)?", "$0" + imports)));
        }
        return sources;
    }

    static boolean compile(List<JavaFileObject> sources, Writer errors) {
        List<String> options = List.of("-nowarn", "-proc:none", "-d", BUILD.toString());
        return ToolProvider.getSystemJavaCompiler().getTask(errors, null, null, options, null, sources).call();
    }

    /** The supplied imports may clash with the files' own, so a second try goes without them. */
    static String build(List<String> files) throws Exception {
        StringWriter errors = new StringWriter();
        if (!compile(sources(files, SUPPLIED), errors) && !compile(sources(files, ""), new StringWriter())) {
            System.err.print(errors.toString().replace(SUPPLIED, ""));
            return "error";
        }
        // The driver is compiled apart, because the submission may have classes called List or Path.
        compile(List.of(source("Driver.java", Files.readString(Path.of(System.getenv("DRIVERS"), "Driver.java")))), errors);
        List<Class<?>> classes = classes();
        List<String> withFunction = namesOf(classes, type -> function(type).isPresent());
        if (!withFunction.isEmpty())
            return choose("function", withFunction, files, FUNCTION);
        List<String> withMain = namesOf(classes, type -> mainOf(type).isPresent());
        if (!withMain.isEmpty())
            return choose("program", withMain, files, "main");
        System.err.println("it has no main, and no method " + FUNCTION + "(int n) that returns its answer");
        return "error";
    }

    /** In a lone file the first class is chosen. Among several files, it must be the only one, or be called Main. */
    static String choose(String kind, List<String> classes, List<String> files, String method) {
        List<String> mains = classes.stream().filter(name -> name.matches("(.*\\.)?Main")).collect(Collectors.toList());
        if (mains.size() == 1)
            return kind + " " + mains.get(0);
        if (classes.size() == 1 || files.size() == 1)
            return kind + " " + classes.get(0);
        return "unclear the classes " + classes.get(0) + " and " + classes.get(1) + " both define " + method;
    }

    static List<Class<?>> classes() throws Exception {
        List<Class<?>> all = new ArrayList<>();
        try (Stream<Path> files = Files.walk(BUILD)) {
            ClassLoader loader = new java.net.URLClassLoader(new java.net.URL[] {BUILD.toUri().toURL()});
            for (Path file : files.filter(f -> f.toString().endsWith(".class")).sorted().collect(Collectors.toList())) {
                String type = BUILD.relativize(file).toString().replaceAll("\\.class$", "").replace('/', '.');
                if (!type.startsWith("NQueensDriver"))
                    all.add(Class.forName(type, false, loader));
            }
        }
        return all;
    }

    static List<String> namesOf(List<Class<?>> classes, java.util.function.Predicate<Class<?>> test) {
        return classes.stream().filter(test).map(Class::getName).collect(Collectors.toList());
    }

    static Stream<Method> methods(Class<?> type, String name) {
        return Stream.of(type.getDeclaredMethods()).filter(m -> m.getName().equals(name) && !Modifier.isAbstract(m.getModifiers()));
    }

    /** Finds main(String[]), or else the main() that newer releases of Java allow. */
    static Optional<Method> mainOf(Class<?> type) {
        return methods(type, "main")
            .filter(m -> m.getParameterCount() == 0 || Arrays.equals(m.getParameterTypes(), new Class<?>[] {String[].class}))
            .max(Comparator.comparing(Method::getParameterCount));
    }

    /** Finds LeetCode's function. A method that prints its boards, or only says whether any exist, belongs to a program. */
    static Optional<Method> function(Class<?> type) {
        return methods(type, FUNCTION)
            .filter(m -> m.getParameterCount() == 1 && List.of(int.class, long.class, Integer.class).contains(m.getParameterTypes()[0]))
            .filter(m -> !m.getReturnType().isPrimitive() || (FUNCTION.startsWith("total") && !List.of(void.class, boolean.class).contains(m.getReturnType())))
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

    static Object invoke(Method method, int n, Object... arguments) throws Exception {
        method.setAccessible(true);
        return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : make(method.getDeclaringClass(), n), arguments);
    }

    static String call(int n) throws Exception {
        return toJson(invoke(function(Class.forName(System.getenv("ENTRY"))).get(), n, n));
    }

    static void runMain(String n) throws Exception {
        Method main = mainOf(Class.forName(System.getenv("ENTRY"))).get();
        Object[] arguments = main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[] {n}};
        invoke(main, Integer.parseInt(n), arguments);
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
