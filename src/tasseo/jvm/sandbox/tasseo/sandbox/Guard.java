package tasseo.sandbox;

import java.io.File;
import java.lang.reflect.Field;
import java.net.UnknownHostException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.util.Properties;
import java.util.Set;
import tasseo.sandbox.Places.Place;

/**
 * The sandbox's rules. The JDK calls these methods from the places that {@code guards.txt} lists.
 *
 * <p>What could do harm is forbidden: it is recorded, and throws. What only makes a result depend
 * on this machine is recorded, and goes ahead on made-up values. There is no way to switch it off.
 */
public final class Guard {
    private static final String WRITES = "tries to write or delete outside its scratch folder";
    private static final String READS = "tries to read a file outside its scratch folder";
    private static final String USES_FOLDER = "uses the working folder";
    private static final String READS_PROPERTY = "reads a system property";
    private static final Set<String> SEPARATORS =
            Set.of("file.separator", "line.separator", "path.separator");

    /** RandomAccessFile's O_RDONLY. */
    private static final int READ_ONLY = 1;

    private static final Places PLACES = new Places();
    private static final Properties PROPERTIES = System.getProperties();

    /** Set while a guard itself asks the JDK something. None of the user's code runs then. */
    private static final ThreadLocal<boolean[]> IS_ASKING =
            new ThreadLocal<>() {
                @Override
                protected boolean[] initialValue() {
                    return new boolean[1];
                }
            };

    private Guard() {}

    /** Loads what the guards need, which would be too late once the JDK is calling them. */
    static void prepare() {
        caller();
        placeOf(Path.of("any"));
        Attempts.tellAgain();
    }

    public static void write(Path path) {
        Place place = placeOf(path);
        if (place == Place.OUTSIDE || place == Place.READABLE) forbid(WRITES);
        if (place == Place.WORKING_FOLDER) note(USES_FOLDER);
    }

    public static void read(Path path) {
        Place place = placeOf(path);
        if (place == Place.OUTSIDE && !caller().isJdkSetup) forbid(READS);
        if (place == Place.WORKING_FOLDER) note(USES_FOLDER);
        if (place == Place.SCRATCH && PLACES.isTemporaryFolder(path)) note("lists temporary files");
    }

    /** Asks about a file, without opening it. */
    public static void look(Path path) {
        Place place = placeOf(path);
        if (place == Place.OUTSIDE) note("looks at files outside its scratch folder");
        if (place == Place.WORKING_FOLDER) note(USES_FOLDER);
    }

    public static void locate(Path path) {
        if (!path.isAbsolute()) look(path);
    }

    public static void open(Path path, Set<?> options) {
        for (Object option : options) {
            if (option != StandardOpenOption.READ && option != LinkOption.NOFOLLOW_LINKS)
                write(path);
        }
        read(path);
    }

    public static void write(String name) {
        write(pathOf(name));
    }

    public static void read(String name) {
        read(pathOf(name));
    }

    public static void open(String name, int mode) {
        if (mode != READ_ONLY) write(name);
        read(name);
    }

    public static void write(File file) {
        write(pathOf(file));
    }

    public static void read(File file) {
        read(pathOf(file));
    }

    public static void look(File file) {
        look(pathOf(file));
    }

    public static void locate(File file) {
        locate(pathOf(file));
    }

    public static void writeAttribute(Object view) {
        write((Path) field(view, "file"));
    }

    public static void openIn(SecureDirectoryStream<?> folder, Path name, Set<?> options) {
        open(pathOf(folder).resolve(name), options);
    }

    public static void readIn(SecureDirectoryStream<?> folder, Path name) {
        read(pathOf(folder).resolve(name));
    }

    public static void writeIn(SecureDirectoryStream<?> folder, Path name) {
        write(pathOf(folder).resolve(name));
    }

    public static void writeElsewhere() {
        forbid(WRITES);
    }

    public static void link() {
        forbid("tries to make a link");
    }

    public static void socket() {
        forbid("tries to use the network");
    }

    public static void process() {
        forbid("tries to start a process");
    }

    public static void signal() {
        forbid("tries to stop or control a process");
    }

    public static void nativeCode() {
        if (caller().isDirect) forbid("tries to run native code");
    }

    /** The hook never runs here, but it would after a written test. */
    public static void shutdownHook() {
        Caller caller = caller();
        if (caller.isDirect && !caller.isTasseo) note("adds a shutdown hook");
    }

    public static void variable() {
        Caller caller = caller();
        if (caller.isDirect && !isSetup(caller)) forbid("tries to read an environment variable");
    }

    public static void property(String key) {
        if (key == null || SEPARATORS.contains(key)) return;
        Caller caller = caller();
        // A switch that nobody has set, such as a debugging flag, says nothing about this machine.
        boolean isSwitch =
                (caller.isLibrary || caller.isInInitialiser) && PROPERTIES.get(key) == null;
        if (caller.isDirect && !caller.isTasseo && !isSwitch) note(READS_PROPERTY);
    }

    public static void properties() {
        Caller caller = caller();
        if (caller.isDirect && !caller.isTasseo) note(READS_PROPERTY);
    }

    public static void machine() {
        Caller caller = caller();
        if (caller.isDirect && !caller.isTasseo) note("asks about this machine or its JVM");
    }

    public static void account() {
        note("asks about the user's account");
    }

    public static void hostName() throws UnknownHostException {
        note("asks for this machine's name");
        throw new UnknownHostException("The sandbox has no host name.");
    }

    private static void forbid(String what) {
        Attempts.record(true, caller().method, what);
        throw new SecurityException("Tasseo's sandbox stopped code that " + what + ".");
    }

    private static void note(String what) {
        Caller caller = caller();
        if (!isSetup(caller)) Attempts.record(false, caller.method, what);
    }

    /**
     * Libraries look for their settings as they start. Else no class with a logger could be run.
     */
    private static boolean isSetup(Caller caller) {
        return caller.isJdkSetup || (caller.isLibrary && caller.isInInitialiser);
    }

    private static Caller caller() {
        boolean[] isAsking = IS_ASKING.get();
        if (isAsking[0]) return Caller.JDK;
        try {
            isAsking[0] = true;
            return Caller.find();
        } finally {
            isAsking[0] = false;
        }
    }

    /** Null for a path that needs no verdict, since the JDK will reject it or a guard is asking. */
    private static Place placeOf(Path path) {
        boolean[] isAsking = IS_ASKING.get();
        if (path == null || isAsking[0]) return null;
        if (path.getFileSystem() != FileSystems.getDefault()) return null;
        try {
            isAsking[0] = true;
            return PLACES.of(path);
        } finally {
            isAsking[0] = false;
        }
    }

    private static Path pathOf(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException unreadable) {
            // java.io may open it all the same, so it counts as outside.
            return File.listRoots()[0].toPath();
        }
    }

    /** A subclass can say anything in getPath, but the JDK goes by the field. */
    private static Path pathOf(File file) {
        return pathOf(
                file.getClass() == File.class ? file.getPath() : (String) field(file, "path"));
    }

    private static Path pathOf(SecureDirectoryStream<?> folder) {
        return (Path) field(field(folder, "ds"), "dir");
    }

    private static Object field(Object object, String name) {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (type.getClassLoader() != null || !field.getName().equals(name)) continue;
                try {
                    field.setAccessible(true);
                    return field.get(object);
                } catch (IllegalAccessException impossible) {
                    throw new AssertionError(impossible);
                }
            }
        }
        forbid(WRITES);
        return null;
    }
}
