signature: int leastCommonMultiple(int a, int b)
reference: static int leastCommonMultiple(int a, int b) { return a * b / BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).intValue(); }
examples:
- 7, 3 -> 21
- 13, 4 -> 52
- 3, 9 -> 9
- 9, 23 -> 207
- 2, 3 -> 6
- 17, 11 -> 187
checks:
- 21, 19 -> 399
- 23, 9 -> 207
- 9, 8 -> 72
- 12, 3 -> 12
- 21, 15 -> 105
- 10, 18 -> 90
- 24, 19 -> 456
- 6, 3 -> 6
- 22, 3 -> 66
- 5, 20 -> 20
- 16, 24 -> 48
- 9, 17 -> 153
- 5, 12 -> 60
- 13, 7 -> 91
- 5, 7 -> 35
---
signature: int editDistance(String a, String b)
reference: 'static int editDistance(String a, String b) { int[][] t = new int[a.length() + 1][b.length() + 1]; for (int i = 0; i <= a.length(); i++) for (int j = 0; j <= b.length(); j++) t[i][j] = i * j == 0 ? i + j : Math.min(Math.min(t[i - 1][j], t[i][j - 1]) + 1, t[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1)); return t[a.length()][b.length()]; }'
examples:
- '"orange", "stone" -> 4'
- '"maple", "book" -> 5'
- '"garden", "cloud" -> 6'
- '"piano", "piano" -> 0'
- '"book", "apple" -> 5'
- '"maple", "kite" -> 4'
checks:
- '"tiger", "yellow" -> 6'
- '"stone", "stone" -> 0'
- '"river", "lamp" -> 5'
- '"piano", "kite" -> 4'
- '"train", "cloud" -> 5'
- '"cat", "moon" -> 4'
- '"maple", "train" -> 5'
- '"stone", "garden" -> 5'
- '"bread", "river" -> 5'
- '"fox", "yellow" -> 5'
- '"maple", "yellow" -> 5'
- '"lamp", "river" -> 5'
- '"cloud", "apple" -> 5'
- '"river", "apple" -> 5'
- '"river", "book" -> 5'
---
signature: List<Integer> primeFactors(int n)
reference: static List<Integer> primeFactors(int n) { List<Integer> r = new ArrayList<>(); for (int p = 2; n > 1; p++) for (; n % p == 0; n /= p) r.add(p); return r; }
examples:
- 244 -> [2, 2, 61]
- 145 -> [5, 29]
- 177 -> [3, 59]
- 134 -> [2, 67]
- 95 -> [5, 19]
- 311 -> [311]
checks:
- 90 -> [2, 3, 3, 5]
- 391 -> [17, 23]
- 354 -> [2, 3, 59]
- 123 -> [3, 41]
- 201 -> [3, 67]
- 38 -> [2, 19]
- 135 -> [3, 3, 3, 5]
- 148 -> [2, 2, 37]
- 218 -> [2, 109]
- 346 -> [2, 173]
- 98 -> [2, 7, 7]
- 116 -> [2, 2, 29]
- 104 -> [2, 2, 2, 13]
- 55 -> [5, 11]
- 270 -> [2, 3, 3, 3, 5]
---
signature: List<Integer> primesUpTo(int limit)
reference: static List<Integer> primesUpTo(int limit) { return IntStream.rangeClosed(2, limit).filter(n -> BigInteger.valueOf(n).isProbablePrime(30)).boxed().toList(); }
examples:
- 17 -> [2, 3, 5, 7, 11, 13, 17]
- 34 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31]
- 27 -> [2, 3, 5, 7, 11, 13, 17, 19, 23]
- 42 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41]
- 20 -> [2, 3, 5, 7, 11, 13, 17, 19]
- 16 -> [2, 3, 5, 7, 11, 13]
checks:
- 24 -> [2, 3, 5, 7, 11, 13, 17, 19, 23]
- 40 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
- 12 -> [2, 3, 5, 7, 11]
- 29 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
- 2 -> [2]
- 4 -> [2, 3]
- 11 -> [2, 3, 5, 7, 11]
- 9 -> [2, 3, 5, 7]
- 33 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31]
- 41 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41]
- 43 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43]
- 38 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
- 44 -> [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43]
- 25 -> [2, 3, 5, 7, 11, 13, 17, 19, 23]
- 26 -> [2, 3, 5, 7, 11, 13, 17, 19, 23]
---
signature: List<Integer> pascalRow(int n)
reference: static List<Integer> pascalRow(int n) { List<Integer> r = new ArrayList<>(List.of(1)); for (int i = 0; i < n; i++) r.add(r.get(i) * (n - i) / (i + 1)); return r; }
examples:
- 13 -> [1, 13, 78, 286, 715, 1287, 1716, 1716, 1287, 715, 286, 78, 13, 1]
- 11 -> [1, 11, 55, 165, 330, 462, 462, 330, 165, 55, 11, 1]
- 2 -> [1, 2, 1]
- 8 -> [1, 8, 28, 56, 70, 56, 28, 8, 1]
- 4 -> [1, 4, 6, 4, 1]
- 9 -> [1, 9, 36, 84, 126, 126, 84, 36, 9, 1]
checks:
- 5 -> [1, 5, 10, 10, 5, 1]
- 6 -> [1, 6, 15, 20, 15, 6, 1]
- 3 -> [1, 3, 3, 1]
- 12 -> [1, 12, 66, 220, 495, 792, 924, 792, 495, 220, 66, 12, 1]
- 0 -> [1]
- 10 -> [1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1]
- 1 -> [1, 1]
---
signature: long tribonacci(int n)
reference: static long tribonacci(int n) { long a = 0, b = 1, c = 1; for (int i = 0; i < n; i++) { long d = a + b + c; a = b; b = c; c = d; } return a; }
examples:
- 3 -> 2
- 24 -> 755476
- 26 -> 2555757
- 28 -> 8646064
checks:
- 12 -> 504
- 7 -> 24
- 9 -> 81
- 19 -> 35890
- 18 -> 19513
- 2 -> 1
- 22 -> 223317
- 30 -> 29249425
- 23 -> 410744
- 11 -> 274
- 4 -> 4
- 13 -> 927
- 21 -> 121415
- 29 -> 15902591
- 8 -> 44
---
signature: int digitalRoot(int n)
reference: static int digitalRoot(int n) { return 1 + (n - 1) % 9; }
examples:
- 12553 -> 7
- 33072 -> 6
- 69260 -> 5
- 85980 -> 3
checks:
- 19220 -> 5
- 68853 -> 3
- 94231 -> 1
- 87019 -> 7
- 77550 -> 6
- 51218 -> 8
- 29123 -> 8
- 22005 -> 9
- 38387 -> 2
- 16202 -> 2
- 42976 -> 1
- 2921 -> 5
- 16486 -> 7
- 45815 -> 5
- 23411 -> 2
---
signature: int fewestCoins(int[] coins, int amount)
reference: 'static int fewestCoins(int[] coins, int amount) { int[] t = new int[amount + 1]; for (int a = 1; a <= amount; a++) { t[a] = a; for (int c : coins) if (c <= a) t[a] = Math.min(t[a], t[a - c] + 1); } return t[amount]; }'
examples:
- '[1, 8, 9], 40 -> 5'
- '[1, 8, 11], 8 -> 1'
- '[1, 4, 11], 10 -> 4'
- '[1, 5, 7], 9 -> 3'
- '[1, 8, 11], 26 -> 5'
checks:
- '[1, 4, 6], 9 -> 3'
- '[1, 10, 11], 20 -> 2'
- '[1, 8, 11], 37 -> 6'
- '[1, 4, 6], 35 -> 7'
- '[1, 5, 7], 16 -> 4'
- '[1, 3, 7], 26 -> 6'
- '[1, 5, 9], 35 -> 7'
- '[1, 3, 10], 26 -> 4'
- '[1, 9, 11], 36 -> 4'
- '[1, 3, 11], 40 -> 6'
- '[1, 3, 10], 14 -> 3'
- '[1, 6, 11], 28 -> 3'
- '[1, 3, 9], 39 -> 5'
- '[1, 4, 5], 34 -> 7'
- '[1, 3, 11], 19 -> 5'
---
signature: List<String> pathToRoot(Map<String, String> parents, String node)
reference: static List<String> pathToRoot(Map<String, String> parents, String node) { List<String> r = new ArrayList<>(); for (; node != null; node = parents.get(node)) r.add(node); return r; }
examples:
- '{"b": "a", "c": "a", "d": "b", "e": "c"}, "e" -> ["e", "c", "a"]'
- '{"b": "a", "c": "a", "d": "b", "e": "d"}, "d" -> ["d", "b", "a"]'
- '{"b": "a", "c": "b", "d": "c", "e": "d"}, "b" -> ["b", "a"]'
- '{"b": "a", "c": "a", "d": "b", "e": "d"}, "e" -> ["e", "d", "b", "a"]'
- '{"b": "a", "c": "a", "d": "c", "e": "d"}, "d" -> ["d", "c", "a"]'
checks:
- '{"b": "a", "c": "b", "d": "b", "e": "c"}, "d" -> ["d", "b", "a"]'
- '{"b": "a", "c": "a", "d": "c", "e": "d"}, "e" -> ["e", "d", "c", "a"]'
- '{"b": "a", "c": "b", "d": "b", "e": "d"}, "c" -> ["c", "b", "a"]'
- '{"b": "a", "c": "a", "d": "c", "e": "d"}, "c" -> ["c", "a"]'
- '{"b": "a", "c": "a", "d": "b", "e": "d"}, "c" -> ["c", "a"]'
- '{"b": "a", "c": "b", "d": "c", "e": "d"}, "e" -> ["e", "d", "c", "b", "a"]'
- '{"b": "a", "c": "b", "d": "c", "e": "d"}, "d" -> ["d", "c", "b", "a"]'
- '{"b": "a", "c": "b", "d": "c", "e": "d"}, "c" -> ["c", "b", "a"]'
- '{"b": "a", "c": "b", "d": "c", "e": "c"}, "b" -> ["b", "a"]'
- '{"b": "a", "c": "a", "d": "c", "e": "c"}, "e" -> ["e", "c", "a"]'
- '{"b": "a", "c": "b", "d": "c", "e": "c"}, "e" -> ["e", "c", "b", "a"]'
- '{"b": "a", "c": "b", "d": "b", "e": "c"}, "b" -> ["b", "a"]'
- '{"b": "a", "c": "a", "d": "c", "e": "c"}, "c" -> ["c", "a"]'
- '{"b": "a", "c": "b", "d": "b", "e": "c"}, "c" -> ["c", "b", "a"]'
- '{"b": "a", "c": "a", "d": "b", "e": "c"}, "b" -> ["b", "a"]'
---
signature: int depthOf(Map<String, String> parents, String node)
reference: 'static int depthOf(Map<String, String> parents, String node) { return parents.containsKey(node) ? 1 + depthOf(parents, parents.get(node)) : 0; }'
examples:
- '{"b": "a", "c": "b", "d": "c", "e": "d"}, "d" -> 3'
- '{"b": "a", "c": "b", "d": "c", "e": "c"}, "a" -> 0'
- '{"b": "a", "c": "a", "d": "c", "e": "c"}, "e" -> 2'
- '{"b": "a", "c": "a", "d": "b", "e": "c"}, "b" -> 1'
- '{"b": "a", "c": "b", "d": "c", "e": "c"}, "c" -> 2'
- '{"b": "a", "c": "a", "d": "c", "e": "d"}, "a" -> 0'
checks:
- '{"b": "a", "c": "b", "d": "b", "e": "d"}, "e" -> 3'
- '{"b": "a", "c": "a", "d": "c", "e": "c"}, "c" -> 1'
- '{"b": "a", "c": "b", "d": "b", "e": "c"}, "d" -> 2'
- '{"b": "a", "c": "b", "d": "c", "e": "d"}, "a" -> 0'
- '{"b": "a", "c": "b", "d": "b", "e": "d"}, "b" -> 1'
- '{"b": "a", "c": "b", "d": "c", "e": "c"}, "d" -> 3'
- '{"b": "a", "c": "b", "d": "c", "e": "d"}, "b" -> 1'
- '{"b": "a", "c": "a", "d": "b", "e": "c"}, "a" -> 0'
- '{"b": "a", "c": "a", "d": "b", "e": "c"}, "d" -> 2'
- '{"b": "a", "c": "b", "d": "c", "e": "c"}, "e" -> 3'
- '{"b": "a", "c": "b", "d": "b", "e": "c"}, "e" -> 3'
- '{"b": "a", "c": "a", "d": "c", "e": "d"}, "c" -> 1'
- '{"b": "a", "c": "b", "d": "b", "e": "c"}, "c" -> 2'
- '{"b": "a", "c": "b", "d": "b", "e": "d"}, "a" -> 0'
- '{"b": "a", "c": "a", "d": "b", "e": "d"}, "c" -> 1'
---
signature: int longestIncreasingSubsequence(int[] values)
reference: static int longestIncreasingSubsequence(int[] values) { int[] t = new int[values.length]; for (int i = 0; i < t.length; i++) { t[i] = 1; for (int j = 0; j < i; j++) if (values[j] < values[i]) t[i] = Math.max(t[i], t[j] + 1); } return Arrays.stream(t).max().orElse(0); }
examples:
- '[19, 22, 25, 9, 10, 14, 22, 19, 22, 27, 20] -> 6'
- '[3, 4, 11, 20, 14, 18, 3, 10, 7, 6, 24, 22] -> 6'
- '[22, 6, 24, 13, 9, 14, 23] -> 4'
- '[24, 13, 21, 21, 24, 30, 3, 9] -> 4'
checks:
- '[1, 22, 11, 21, 24, 28, 19, 3, 22] -> 5'
- '[9, 9, 3, 29] -> 2'
- '[24, 23, 8, 4] -> 1'
- '[22, 18, 15, 10, 13, 25, 18, 26, 15, 28] -> 5'
- '[13, 10, 11, 9, 16] -> 3'
- '[22, 22, 18, 23, 22, 29, 15] -> 3'
- '[20, 24, 24, 17, 3, 12, 4] -> 2'
- '[23, 9, 10, 17, 5, 27] -> 4'
- '[9, 13, 16, 8, 3] -> 3'
- '[10, 21, 26, 29, 6, 21, 16, 10] -> 4'
- '[27, 3, 1, 26, 6, 30, 1, 8, 6] -> 3'
- '[8, 30, 29, 7, 12] -> 2'
- '[6, 3, 6, 28, 8, 9, 24, 11] -> 5'
- '[15, 25, 7, 14, 16, 11, 12, 18, 2, 15] -> 4'
- '[14, 2, 16, 1, 11, 6, 10, 2, 2, 1, 25] -> 4'
---
signature: List<Integer> firstFibonacci(int count)
reference: static List<Integer> firstFibonacci(int count) { return Stream.iterate(new int[] {0, 1}, p -> new int[] {p[1], p[0] + p[1]}).limit(count).map(p -> p[0]).toList(); }
examples:
- 2 -> [0, 1]
- 14 -> [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]
- 5 -> [0, 1, 1, 2, 3]
- 12 -> [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89]
- 11 -> [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55]
- 8 -> [0, 1, 1, 2, 3, 5, 8, 13]
checks:
- 10 -> [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]
- 7 -> [0, 1, 1, 2, 3, 5, 8]
- 9 -> [0, 1, 1, 2, 3, 5, 8, 13, 21]
- 1 -> [0]
- 3 -> [0, 1, 1]
- 4 -> [0, 1, 1, 2]
- 13 -> [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144]
- 6 -> [0, 1, 1, 2, 3, 5]
---
signature: String toRoman(int number)
reference: static String toRoman(int number) { return "I".repeat(number).replace("IIIII", "V").replace("IIII", "IV").replace("VV", "X").replace("VIV", "IX").replace("XXXXX", "L").replace("XXXX", "XL").replace("LL", "C").replace("LXL", "XC").replace("CCCCC", "D").replace("CCCC", "CD").replace("DD", "M").replace("DCD", "CM"); }
examples:
- 506 -> "DVI"
- 50 -> "L"
- 3 -> "III"
- 34 -> "XXXIV"
checks:
- 10 -> "X"
- 1132 -> "MCXXXII"
- 1147 -> "MCXLVII"
- 707 -> "DCCVII"
- 846 -> "DCCCXLVI"
- 1634 -> "MDCXXXIV"
- 48 -> "XLVIII"
- 527 -> "DXXVII"
- 1270 -> "MCCLXX"
- 1357 -> "MCCCLVII"
- 11 -> "XI"
- 575 -> "DLXXV"
- 37 -> "XXXVII"
- 1537 -> "MDXXXVII"
- 43 -> "XLIII"
---
signature: int collatzSteps(int n)
reference: 'static int collatzSteps(int n) { int s = 0; for (; n != 1; s++) n = n % 2 == 0 ? n / 2 : 3 * n + 1; return s; }'
examples:
- 2 -> 1
- 13 -> 9
- 36 -> 21
- 39 -> 34
checks:
- 38 -> 21
- 40 -> 8
- 6 -> 8
- 9 -> 19
- 22 -> 15
- 30 -> 18
- 23 -> 15
- 20 -> 7
- 19 -> 20
- 16 -> 4
- 31 -> 106
- 8 -> 3
- 34 -> 13
- 18 -> 20
- 33 -> 26
---
signature: long hanoiMoves(int discs)
reference: static long hanoiMoves(int discs) { return (1L << discs) - 1; }
examples:
- 22 -> 4194303
- 13 -> 8191
- 25 -> 33554431
- 8 -> 255
- 3 -> 7
- 16 -> 65535
checks:
- 15 -> 32767
- 9 -> 511
- 30 -> 1073741823
- 10 -> 1023
- 17 -> 131071
- 19 -> 524287
- 21 -> 2097151
- 28 -> 268435455
- 7 -> 127
- 4 -> 15
- 24 -> 16777215
- 18 -> 262143
- 23 -> 8388607
- 2 -> 3
- 20 -> 1048575
---
signature: long derangements(int n)
reference: 'static long derangements(int n) { return n == 0 ? 1 : n * derangements(n - 1) + (n % 2 == 0 ? 1 : -1); }'
examples:
- 12 -> 176214841
- 5 -> 44
- 1 -> 0
- 9 -> 133496
- 6 -> 265
checks:
- 4 -> 9
- 3 -> 2
- 11 -> 14684570
- 14 -> 32071101049
- 2 -> 1
- 13 -> 2290792932
- 7 -> 1854
- 10 -> 1334961
- 15 -> 481066515734
- 16 -> 7697064251745
- 8 -> 14833
---
signature: boolean hasSubsetWithSum(int[] values, int target)
reference: 'static boolean hasSubsetWithSum(int[] values, int target) { int m = 1; for (int v : values) m |= m << v; return (m >> target & 1) == 1; }'
examples:
- '[4, 4, 9, 10, 2, 6], 10 -> true'
- '[11, 5, 8, 9], 15 -> false'
- '[6, 3, 4, 9], 7 -> true'
- '[10, 9], 12 -> false'
- '[9, 9, 7], 16 -> true'
- '[3, 11, 4], 8 -> false'
checks:
- '[11, 2], 5 -> false'
- '[7, 11, 4], 22 -> true'
- '[8, 2], 11 -> false'
- '[2, 4, 5, 9, 6], 12 -> true'
- '[9, 10, 12], 13 -> false'
- '[9, 4, 6, 11, 7, 3], 9 -> true'
- '[12, 6, 3, 11, 9, 12], 19 -> false'
- '[10, 10, 3, 2, 4], 12 -> true'
- '[9, 11], 5 -> false'
- '[5, 11, 10], 21 -> true'
- '[2, 2, 12, 7, 10], 17 -> true'
- '[9, 6, 7, 6], 20 -> false'
- '[7, 6, 5, 10], 5 -> true'
- '[3, 4, 8, 4], 5 -> false'
- '[9, 7, 10], 8 -> false'
---
signature: int josephus(int people, int step)
reference: 'static int josephus(int people, int step) { return people == 1 ? 1 : (josephus(people - 1, step) + step - 1) % people + 1; }'
examples:
- 6, 4 -> 5
- 4, 4 -> 2
- 2, 2 -> 1
- 5, 2 -> 3
- 2, 3 -> 2
- 3, 2 -> 3
checks:
- 13, 4 -> 5
- 5, 4 -> 1
- 7, 2 -> 7
- 7, 3 -> 4
- 11, 4 -> 9
- 13, 2 -> 11
- 8, 3 -> 7
- 14, 2 -> 13
- 12, 2 -> 9
- 12, 4 -> 1
- 10, 4 -> 5
- 9, 2 -> 3
- 6, 2 -> 5
- 6, 3 -> 1
- 14, 3 -> 2
---
signature: int yearsToDouble(double percent)
reference: static int yearsToDouble(double percent) { int y = 0; for (double v = 1; v < 2; y++) v *= 1 + percent / 100; return y; }
examples:
- 9.5 -> 8
- 7.5 -> 10
- 13.5 -> 6
- 6.5 -> 12
checks:
- 4.5 -> 16
- 10.5 -> 7
- 7.0 -> 11
- 13.0 -> 6
- 17.5 -> 5
- 6.0 -> 12
- 9.0 -> 9
- 19.0 -> 4
- 5.0 -> 15
- 15.0 -> 5
- 8.5 -> 9
- 1.5 -> 47
- 5.5 -> 13
- 8.0 -> 10
- 2.0 -> 36
---
signature: int cheapestClimb(int[] costs)
reference: 'static int cheapestClimb(int[] costs) { int a = 0, b = 0; for (int c : costs) { int n = c + Math.min(a, b); a = b; b = n; } return Math.min(a, b); }'
examples:
- '[20, 26, 9, 14, 27, 25, 20, 28, 19] -> 93'
- '[6, 13, 27, 26, 12, 3, 12, 7, 1, 15, 26] -> 64'
- '[11, 28, 17, 4, 24, 5] -> 37'
- '[29, 25, 11, 11, 28, 30, 25, 13, 29, 20] -> 99'
- '[4, 20, 7, 19, 15, 19, 29] -> 45'
checks:
- '[14, 27, 19, 27, 13, 26, 10, 9, 8, 30] -> 64'
- '[1, 28, 26, 14, 26, 25, 28] -> 66'
- '[7, 1, 9, 10, 10, 11, 18] -> 22'
- '[22, 10, 24, 18] -> 28'
- '[9, 15, 22, 16, 13, 2, 14, 3] -> 36'
- '[1, 30, 9, 4, 29] -> 14'
- '[28, 1, 6, 21] -> 7'
- '[25, 16, 8, 21, 12, 5, 29, 6, 20] -> 47'
- '[24, 25, 15, 20, 3, 15, 10, 11, 21] -> 63'
- '[3, 4, 28, 23, 28, 20, 26, 26, 11, 4] -> 77'
- '[19, 22, 28, 10, 8, 8, 10, 25, 6] -> 56'
- '[26, 13, 2, 7, 9, 13, 25] -> 33'
- '[5, 16, 11, 18, 7, 5, 1] -> 24'
- '[20, 17, 16, 8, 9, 9, 15, 23, 10] -> 57'
- '[7, 29, 3, 12, 30, 2, 27, 20, 29, 24] -> 68'
---
signature: int largestGcd(int[] values)
reference: static int largestGcd(int[] values) { return Arrays.stream(values).mapToObj(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::gcd).intValue(); }
examples:
- '[24, 20] -> 4'
- '[27, 36, 3, 36, 54, 18] -> 3'
- '[4, 12, 42] -> 2'
- '[24, 4] -> 4'
checks:
- '[45, 18, 9, 63] -> 9'
- '[36, 12] -> 12'
- '[9, 9, 21, 9] -> 3'
- '[84, 24, 108] -> 12'
- '[36, 14, 42, 30] -> 2'
- '[9, 27, 63, 9, 54, 54] -> 9'
- '[28, 12, 32, 12] -> 4'
- '[14, 8, 24] -> 2'
- '[3, 36, 12] -> 3'
- '[48, 32, 48, 24, 20, 96] -> 4'
- '[18, 12, 45, 63, 3, 24] -> 3'
- '[6, 18, 2] -> 2'
- '[36, 45, 27] -> 9'
- '[36, 12, 24, 84] -> 12'
- '[84, 84, 8, 24, 48, 32] -> 4'
---
signature: double harmonic(int n)
reference: static double harmonic(int n) { return IntStream.rangeClosed(1, n).mapToDouble(i -> 1.0 / i).sum(); }
examples:
- 17 -> 3.4395525226407577
- 11 -> 3.019877344877345
- 27 -> 3.8914567532520823
- 6 -> 2.45
- 20 -> 3.597739657143682
- 29 -> 3.961653797587058
checks:
- 13 -> 3.180133755133755
- 30 -> 3.994987130920391
- 14 -> 3.2515623265623264
- 5 -> 2.283333333333333
- 23 -> 3.73429151108684
- 18 -> 3.4951080781963135
- 8 -> 2.717857142857143
- 2 -> 1.5
- 25 -> 3.8159581777535068
- 4 -> 2.0833333333333335
- 24 -> 3.7759581777535067
- 15 -> 3.3182289932289932
- 9 -> 2.828968253968254
- 26 -> 3.854419716215045
- 21 -> 3.6453587047627294
