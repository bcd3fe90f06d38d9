package tasseo.search.program;

import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.util.Set;

/**
 * Which of the JDK's members a search may call. Nothing on the list reaches files, the network,
 * processes, reflection, threads, the clock or the settings of the JVM.
 */
public final class AllowList {
    private static final Set<String> PACKAGES = words("java.math java.awt.geom");

    private static final Set<String> CLASSES =
            words(
"""
java.lang.Object java.lang.Boolean java.lang.Byte java.lang.Character java.lang.Short
java.lang.Integer java.lang.Long java.lang.Float java.lang.Double java.lang.Number
java.lang.Math java.lang.StrictMath java.lang.String java.lang.CharSequence
java.lang.StringBuilder java.lang.StringBuffer java.lang.Comparable java.lang.Enum
java.lang.Iterable java.util.Arrays java.util.Collections java.util.Objects
java.util.Collection java.util.List java.util.Set java.util.Map java.util.Map$Entry
java.util.Queue java.util.Deque java.util.SortedSet java.util.NavigableSet
java.util.SortedMap java.util.NavigableMap java.util.ArrayList java.util.LinkedList
java.util.ArrayDeque java.util.PriorityQueue java.util.Stack java.util.Vector
java.util.HashSet java.util.LinkedHashSet java.util.TreeSet java.util.HashMap
java.util.LinkedHashMap java.util.TreeMap java.util.Iterator java.util.ListIterator
java.util.BitSet java.util.Optional java.util.OptionalInt java.util.OptionalLong java.util.OptionalDouble
 java.util.StringJoiner
java.util.StringTokenizer java.util.regex.Pattern java.util.regex.Matcher
java.util.regex.MatchResult java.time.LocalDate java.time.LocalTime
java.time.LocalDateTime java.time.Duration java.time.Period java.time.Instant
java.time.Year java.time.YearMonth java.time.MonthDay java.time.Month
java.time.ZonedDateTime java.time.OffsetDateTime java.time.ZoneId java.time.ZoneOffset
java.time.DayOfWeek java.time.temporal.ChronoUnit java.awt.Shape java.awt.Point
java.awt.Polygon java.awt.Rectangle java.awt.Dimension
""");

    /** Members of allowed classes that are random, slow, deprecated or reach outside. */
    private static final Set<String> REFUSED =
            words(
"""
getClass hashCode deepHashCode wait notify notifyAll clone intern getInteger getLong
getBoolean getBytes random shuffle now toIdentityString getDeclaringClass format
formatted ensureCapacity trimToSize capacity nextProbablePrime probablePrime
isProbablePrime parallelSort parallelPrefix parallelSetAll parallelMultiply indent
stripIndent translateEscapes describeConstable resolveConstantDesc iterator
systemDefault getAvailableZoneIds
toArray getChars copyInto listIterator descendingIterator elements enumeration setSize getName codePointOf
""");

    /** Members whose time or memory grows with an int argument. */
    private static final Set<String> ALLOCATING =
            words(
"""
repeat copyOf copyOfRange nCopies pow shiftLeft shiftRight setBit clearBit flipBit
setLength setScale movePointLeft movePointRight scaleByPowerOfTen divide newHashMap
newHashSet newLinkedHashMap newLinkedHashSet
""");

    /** Members whose work is the product of the sizes of their first and last arguments. */
    private static final Set<String> MULTIPLYING =
            words("replace replaceAll repeat join removeAll retainAll containsAll disjoint");

    private static final Set<String> WITH_PATTERN =
            words("split matches replaceAll replaceFirst compile");

    private AllowList() {}

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }

    public static boolean isFromJdk(Class<?> type) {
        return type.getClassLoader() == null
                || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    /** The user's own classes are allowed: naming them is the user's decision. */
    public static boolean allows(Class<?> type) {
        if (type.isArray()) return allows(type.getComponentType());
        return type.isPrimitive()
                || !isFromJdk(type)
                || CLASSES.contains(type.getName())
                || PACKAGES.contains(type.getPackageName());
    }

    /** Whether a member may be called on the class through which it was found. */
    public static boolean allows(Class<?> through, Member member) {
        if (!allows(through)) return false;
        Class<?> declarer = member.getDeclaringClass();
        if (!isFromJdk(declarer)) return !member.getName().equals("hashCode");
        if (REFUSED.contains(member.getName())) return false;
        // A path that is appended to itself never ends.
        if (java.awt.Shape.class.isAssignableFrom(declarer) && member.getName().equals("append")) {
            return false;
        }
        // A class of the user's may extend Thread or File; it does not lend them its standing.
        return declarer != Object.class && (isFromJdk(through) || allows(declarer));
    }

    public static boolean allocatesByArgument(Member member) {
        Class<?> declarer = member.getDeclaringClass();
        if (!isFromJdk(declarer)) return false;
        if (member instanceof Constructor<?>) {
            return declarer.getPackageName().equals("java.util")
                    || declarer.getName().contains("Path")
                    || CharSequence.class.isAssignableFrom(declarer);
        }
        return declarer == java.util.BitSet.class || ALLOCATING.contains(member.getName());
    }

    static boolean multiplies(Member member) {
        return isFromJdk(member.getDeclaringClass()) && MULTIPLYING.contains(member.getName());
    }

    static boolean takesPattern(Member member) {
        return member.getDeclaringClass() == String.class
                && WITH_PATTERN.contains(member.getName());
    }
}
