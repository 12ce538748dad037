import java.io.*;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.util.*;

/** Loads an adapter in Java, and answers questions about it. It compiles on Java 8. */
public class LifeDriver {
    static final String[][] NAMES = {
        {"nextGeneration", "next_generation"}, {"nextGen", "next_gen"}, {"nextState", "next_state"}};

    public static void main(String[] arguments) throws Exception {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Method[] methods = Class.forName(arguments[0]).getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(LifeDriver::distance));
        for (String[] name : NAMES) {
            for (Method method : methods) {
                if (!method.getName().equals(name[0]) || !Modifier.isStatic(method.getModifiers())) continue;
                method.setAccessible(true);
                answers.println("\n@life " + name[1]);
                for (String question; (question = questions.readLine()) != null; ) {
                    answers.println("\n" + reply(method, question));
                }
                System.exit(0);
            }
        }
        answers.println("@error it has no static nextGeneration, nextGen or nextState");
    }

    /** Among overloads, the documented one comes first, and then any that can take its arguments. */
    static int distance(Method method) {
        Class<?>[] documented = method.getName().equals("nextState") ? new Class<?>[] {boolean.class, int.class}
            : new Class<?>[] {method.getName().equals("nextGen") ? boolean[][].class : List.class};
        MethodType type = MethodType.methodType(void.class, method.getParameterTypes());
        MethodType wanted = MethodType.methodType(void.class, documented);
        if (type.equals(wanted)) return 0;
        boolean fits = type.parameterCount() == documented.length;
        for (int index = 0; fits && index < documented.length; index++) {
            fits = type.wrap().parameterType(index).isAssignableFrom(wanted.wrap().parameterType(index));
        }
        return fits ? 1 : 2;
    }

    static String reply(Method method, String question) {
        try {
            return "@life " + answer(method, question);
        } catch (Throwable thrown) {
            while (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError) {
                thrown = thrown.getCause();
            }
            String place = "";
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (place.isEmpty() && !frame.getClassName().matches("(java|jdk|sun)\\..*|LifeDriver")) {
                    place = frame.getFileName() + ":" + frame.getLineNumber() + ": ";
                }
            }
            return "@error " + place + thrown.toString().replaceFirst("^java\\.\\w+\\.", "").split("\n")[0];
        }
    }

    static String answer(Method method, String question) throws Exception {
        if (method.getName().equals("nextState")) {
            Object lives = call(method, "boolean alive, int neighbours", question.startsWith("1"), Integer.parseInt(question.substring(2)));
            return (Boolean) lives ? "1" : "0";
        }
        if (method.getName().equals("nextGen")) {
            String[] rows = question.split("/");
            boolean[][] grid = new boolean[rows.length][rows[0].length()];
            for (int y = 0; y < rows.length; y++) {
                for (int x = 0; x < rows[y].length(); x++) grid[y][x] = rows[y].charAt(x) == 'O';
            }
            Object next = call(method, "boolean[][] grid", (Object) grid);
            StringJoiner picture = new StringJoiner("/");
            for (Object row : items(method.getReturnType() == void.class ? grid : next)) {
                StringBuilder marks = new StringBuilder();
                for (Object alive : items(row)) marks.append((Boolean) alive ? 'O' : '.');
                picture.add(marks);
            }
            return picture.toString();
        }
        List<int[]> live = new ArrayList<>();
        for (StringTokenizer numbers = new StringTokenizer(question, " ,"); numbers.hasMoreTokens(); ) {
            live.add(new int[] {Integer.parseInt(numbers.nextToken()), Integer.parseInt(numbers.nextToken())});
        }
        StringJoiner cells = new StringJoiner(" ");
        Object next = call(method, "List<int[]> live", live);
        for (Object cell : items(next)) cells.add(items(cell).toString().replaceAll("[\\[\\] ]", ""));
        return cells.toString();
    }

    static Object call(Method method, String parameters, Object... given) throws Exception {
        try {
            return method.invoke(null, given);
        } catch (IllegalArgumentException mismatch) { // what their code throws comes wrapped
            throw new IllegalArgumentException("Adapter.java must have " + method.getName() + "(" + parameters + ")");
        }
    }

    static List<Object> items(Object collection) {
        List<Object> items = new ArrayList<>();
        if (collection instanceof Iterable) {
            ((Iterable<?>) collection).forEach(items::add);
        } else if (collection != null && collection.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(collection); index++) items.add(Array.get(collection, index));
        } else {
            throw new IllegalArgumentException("the adapter gave " + collection + ", not an array or a collection");
        }
        return items;
    }
}
