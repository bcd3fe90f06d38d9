signature: String trimToNull(String text)
reference: 'static String trimToNull(String text) { return text == null || text.isBlank() ? null : text.trim(); }'
examples:
- '"  " -> null'
- null -> null
- '" orange" -> "orange"'
- '"train " -> "train"'
- '"window " -> "window"'
checks:
- '"maple" -> "maple"'
- '" moon" -> "moon"'
- '"apple " -> "apple"'
- '"pencil" -> "pencil"'
- '"fox" -> "fox"'
- '"apple" -> "apple"'
- '"kite" -> "kite"'
- '"kite " -> "kite"'
- '" pencil" -> "pencil"'
- '" window" -> "window"'
- '" river" -> "river"'
- '"tiger " -> "tiger"'
- '" bread" -> "bread"'
- '" piano" -> "piano"'
- '"garden" -> "garden"'
---
signature: int sumIgnoringNulls(List<Integer> values)
reference: static int sumIgnoringNulls(List<Integer> values) { return values.stream().filter(Objects::nonNull).mapToInt(v -> v).sum(); }
examples:
- '[13, null] -> 13'
- '[12, 24, null, null, 13] -> 49'
- '[25, 25, 10] -> 60'
- '[13, 21, 26, null] -> 60'
- '[null, null, 30, 5, 13] -> 48'
checks:
- '[10, 18] -> 28'
- '[null, 13, null, null, null] -> 13'
- '[25, 8, 7, 12] -> 52'
- '[16, null] -> 16'
- '[null, null, 15, null, 3] -> 18'
- '[21, 22, 17, 16, 15] -> 91'
- '[null, 11, 21, 21, null] -> 53'
- '[3, 7, null] -> 10'
- '[21, null, null] -> 21'
- '[null, 30] -> 30'
- '[null, 2] -> 2'
- '[null, 25, 29, 10, 11] -> 75'
- '[null, null] -> 0'
- '[14, 28] -> 42'
- '[null, null, null, 18, null] -> 18'
---
signature: Optional<Integer> tryParsePositive(String text)
reference: static Optional<Integer> tryParsePositive(String text) { try { return Optional.of(Integer.parseInt(text)).filter(v -> v > 0); } catch (NumberFormatException e) { return Optional.empty(); } }
examples:
- '"478" -> 478'
- '"178" -> 178'
- '"-15" -> null'
- '"-48" -> null'
- '"198" -> 198'
- '"14" -> 14'
checks:
- '"37" -> 37'
- '"280" -> 280'
- '"177" -> 177'
- '"643" -> 643'
- '"697" -> 697'
- '"90" -> 90'
- '"439" -> 439'
- '"72" -> 72'
- '"71" -> 71'
- '"673" -> 673'
- '"354" -> 354'
- '"8" -> 8'
- '"apple" -> null'
- '"garden" -> null'
- '"cat" -> null'
---
signature: List<Integer> parseableNumbers(List<String> tokens)
reference: static List<Integer> parseableNumbers(List<String> tokens) { return tokens.stream().filter(t -> t.matches("-?\\d+")).map(Integer::valueOf).toList(); }
examples:
- '["71", "fox", "42", "piano"] -> [71, 42]'
- '["97", "92", "moon", "14"] -> [97, 92, 14]'
- '["21", "garden", "97", "train", "cat"] -> [21, 97]'
- '["62", "21", "46", "46"] -> [62, 21, 46, 46]'
- '["16", "maple"] -> [16]'
- '["14", "garden"] -> [14]'
checks:
- '["14", "76"] -> [14, 76]'
- '["98", "90", "50"] -> [98, 90, 50]'
- '["6", "garden"] -> [6]'
- '["river", "90", "83", "55", "87"] -> [90, 83, 55, 87]'
- '["lamp", "orange", "river", "79"] -> [79]'
- '["window", "bread", "7"] -> [7]'
- '["train", "moon", "77", "pencil", "21"] -> [77, 21]'
- '["43", "19", "74", "37"] -> [43, 19, 74, 37]'
- '["26", "22", "cat"] -> [26, 22]'
- '["56", "25", "stone"] -> [56, 25]'
- '["moon", "87", "maple", "37"] -> [87, 37]'
- '["stone", "27", "moon", "bread"] -> [27]'
- '["cloud", "56", "fox", "95", "63"] -> [56, 95, 63]'
- '["31", "67"] -> [31, 67]'
- '["32", "apple", "garden"] -> [32]'
---
signature: String joinNonNull(String first, String middle, String last)
reference: static String joinNonNull(String first, String middle, String last) { return Stream.of(first, middle, last).filter(Objects::nonNull).collect(Collectors.joining(" ")); }
examples:
- '"Elif", null, null -> "Elif"'
- null, "Jo", "apple" -> "Jo apple"
- '"Elif", null, "orange" -> "Elif orange"'
- '"Dev", null, "apple" -> "Dev apple"'
- null, null, "stone" -> "stone"
- null, null, "cloud" -> "cloud"
checks:
- null, "Dev", null -> "Dev"
- '"Ines", "Ana", "fox" -> "Ines Ana fox"'
- '"Chloe", null, "train" -> "Chloe train"'
- null, null, null -> ""
- '"Chloe", "Bruno", null -> "Chloe Bruno"'
- '"Chloe", null, "piano" -> "Chloe piano"'
- null, null, "book" -> "book"
- '"Ines", "Hugo", "piano" -> "Ines Hugo piano"'
- '"Chloe", "Elif", "piano" -> "Chloe Elif piano"'
- null, "Ines", "window" -> "Ines window"
- '"Bruno", null, "book" -> "Bruno book"'
- null, null, "garden" -> "garden"
- '"Farid", "Jo", null -> "Farid Jo"'
- null, "Farid", "apple" -> "Farid apple"
- '"Dev", null, null -> "Dev"'
---
signature: int requiredValue(Map<String, Integer> settings, String key)
reference: static int requiredValue(Map<String, Integer> settings, String key) { if (!settings.containsKey(key)) throw new NoSuchElementException(key); return settings.get(key); }
examples:
- '{"jam": 6, "tea": 72, "oil": 5, "rice": 65}, "jam" -> 6'
- '{"tea": 23, "jam": 10, "rice": 73}, "rice" -> 73'
- '{"tea": 94, "jam": 95}, "rice" -> throws NoSuchElementException'
- '{"rice": 66, "jam": 37}, "tea" -> throws NoSuchElementException'
- '{"tea": 97, "oil": 21, "rice": 39}, "tea" -> 97'
checks:
- '{"rice": 52, "jam": 9}, "rice" -> 52'
- '{"tea": 3, "rice": 71}, "rice" -> 71'
- '{"rice": 63, "tea": 64}, "tea" -> 64'
- '{"jam": 69, "tea": 57, "oil": 53}, "oil" -> 53'
- '{"jam": 58, "tea": 24}, "jam" -> 58'
- '{"jam": 3, "oil": 27, "rice": 64}, "rice" -> 64'
- '{"oil": 42, "rice": 9}, "oil" -> 42'
- '{"tea": 65, "rice": 3, "jam": 80}, "jam" -> 80'
- '{"tea": 16, "oil": 82, "jam": 1}, "oil" -> 82'
- '{"oil": 83, "tea": 52, "jam": 33}, "jam" -> 33'
- '{"tea": 21, "oil": 75, "rice": 10}, "rice" -> 10'
- '{"tea": 91, "jam": 2, "oil": 19}, "jam" -> 2'
- '{"oil": 91, "tea": 90, "jam": 66}, "tea" -> 90'
- '{"oil": 45, "jam": 38}, "rice" -> throws NoSuchElementException'
- '{"rice": 12, "jam": 33, "oil": 78}, "tea" -> throws NoSuchElementException'
---
signature: Optional<String> extensionOf(String fileName)
reference: 'static Optional<String> extensionOf(String fileName) { int dot = fileName.lastIndexOf(''.''); return dot < 0 ? Optional.empty() : Optional.of(fileName.substring(dot + 1)); }'
examples:
- '"bread.txt" -> "txt"'
- '"maple.tar.gz" -> "gz"'
- '"bread" -> null'
- '"bread.md" -> "md"'
- '"moon.txt" -> "txt"'
- '"window.tar.gz" -> "gz"'
checks:
- '"lamp" -> null'
- '"moon.md" -> "md"'
- '"garden.txt" -> "txt"'
- '"fox" -> null'
- '"train.tar.gz" -> "gz"'
- '"kite.md" -> "md"'
- '"book" -> null'
- '"tiger.txt" -> "txt"'
- '"piano.md" -> "md"'
- '"pencil.tar.gz" -> "gz"'
- '"apple.txt" -> "txt"'
- '"apple.md" -> "md"'
- '"piano.tar.gz" -> "gz"'
- '"window" -> null'
- '"stone.txt" -> "txt"'
---
signature: List<Integer> fillForward(List<Integer> readings)
reference: 'static List<Integer> fillForward(List<Integer> readings) { List<Integer> r = new ArrayList<>(); for (Integer v : readings) r.add(v != null ? v : r.get(r.size() - 1)); return r; }'
examples:
- '[13, 16, null, null, null] -> [13, 16, 16, 16, 16]'
- '[25, 30, null] -> [25, 30, 30]'
- '[26, 27, 17, 11, null, 3] -> [26, 27, 17, 11, 11, 3]'
- '[13, 13, null, 27, null, 26] -> [13, 13, 13, 27, 27, 26]'
checks:
- '[1, null, 3, null] -> [1, 1, 3, 3]'
- '[14, null, 24] -> [14, 14, 24]'
- '[9, null, null, 30, 15, null] -> [9, 9, 9, 30, 15, 15]'
- '[17, null, 3, 14, 30, 13] -> [17, 17, 3, 14, 30, 13]'
- '[10, 20, 1] -> [10, 20, 1]'
- '[14, null, 3, null, null] -> [14, 14, 3, 3, 3]'
- '[9, null, 5, 12] -> [9, 9, 5, 12]'
- '[22, null, 7, 26, null] -> [22, 22, 7, 26, 26]'
- '[10, null, null, 24] -> [10, 10, 10, 24]'
- '[16, 5, 29, 6, null, 7] -> [16, 5, 29, 6, 6, 7]'
- '[14, null, null] -> [14, 14, 14]'
- '[27, null, null, null] -> [27, 27, 27, 27]'
- '[25, 2, null, null] -> [25, 2, 2, 2]'
- '[13, 19, null] -> [13, 19, 19]'
- '[4, 13, 14, null, 28, 27] -> [4, 13, 14, 14, 28, 27]'
---
signature: int intSetting(Map<String, String> settings, String key, int fallback)
reference: static int intSetting(Map<String, String> settings, String key, int fallback) { try { return Integer.parseInt(settings.get(key)); } catch (NumberFormatException e) { return fallback; } }
examples:
- '{"oil": "56", "jam": "8"}, "rice", 1 -> 1'
- '{"oil": "49", "tea": "58", "rice": "93"}, "rice", 1 -> 93'
- '{"oil": "57", "tea": "lamp", "rice": "90"}, "jam", 6 -> 6'
- '{"tea": "river", "oil": "29", "rice": "yellow", "jam": "18"}, "jam", 7 -> 18'
- '{"rice": "46", "tea": "apple", "jam": "84"}, "jam", 2 -> 84'
checks:
- '{"jam": "37", "rice": "10"}, "rice", 7 -> 10'
- '{"jam": "19", "rice": "1", "oil": "21"}, "oil", 1 -> 21'
- '{"tea": "59", "jam": "51", "oil": "13"}, "oil", 7 -> 13'
- '{"oil": "90", "jam": "89", "tea": "83"}, "rice", 5 -> 5'
- '{"oil": "94", "tea": "8"}, "oil", 1 -> 94'
- '{"oil": "71", "rice": "67", "jam": "window"}, "rice", 0 -> 67'
- '{"tea": "43", "rice": "3", "jam": "88"}, "rice", 5 -> 3'
- '{"rice": "60", "jam": "73", "tea": "stone"}, "jam", 8 -> 73'
- '{"rice": "34", "jam": "75", "tea": "22"}, "jam", 1 -> 75'
- '{"tea": "76", "rice": "9", "oil": "river", "jam": "34"}, "rice", 8 -> 9'
- '{"jam": "orange", "oil": "82", "tea": "cloud"}, "oil", 9 -> 82'
- '{"tea": "stone", "oil": "24", "jam": "87"}, "tea", 8 -> 8'
- '{"jam": "98", "tea": "96", "oil": "cat", "rice": "93"}, "jam", 5 -> 98'
- '{"jam": "bread", "oil": "38", "rice": "61"}, "oil", 8 -> 38'
- '{"oil": "9", "rice": "pencil", "tea": "tiger", "jam": "27"}, "rice", 6 -> 6'
---
signature: Optional<Integer> addIfBoth(Optional<Integer> a, Optional<Integer> b)
reference: static Optional<Integer> addIfBoth(Optional<Integer> a, Optional<Integer> b) { return a.flatMap(x -> b.map(y -> x + y)); }
examples:
- 23, 15 -> 38
- 1, 10 -> 11
- 7, null -> null
- null, null -> null
checks:
- 3, 6 -> 9
- 3, 2 -> 5
- 21, 21 -> 42
- 18, 19 -> 37
- 9, 6 -> 15
- 1, 26 -> 27
- 16, 3 -> 19
- 5, 6 -> 11
- 7, 11 -> 18
- 3, null -> null
- null, 9 -> null
- null, 26 -> null
- null, 17 -> null
- null, 2 -> null
- 5, null -> null
---
signature: int withdraw(int balance, int amount)
reference: static int withdraw(int balance, int amount) { if (amount > balance) throw new IllegalStateException(); return balance - amount; }
examples:
- 81, 77 -> 4
- 97, 32 -> 65
- 27, 53 -> throws IllegalStateException
- 79, 46 -> 33
checks:
- 44, 13 -> 31
- 96, 41 -> 55
- 21, 18 -> 3
- 65, 39 -> 26
- 34, 39 -> throws IllegalStateException
- 86, 1 -> 85
- 51, 40 -> 11
- 60, 5 -> 55
- 73, 51 -> 22
- 75, 32 -> 43
- 93, 79 -> 14
- 95, 41 -> 54
- 100, 57 -> 43
- 92, 39 -> 53
- 47, 34 -> 13
---
signature: String nestedLookup(Map<String, Map<String, String>> sections, String section, String key)
reference: static String nestedLookup(Map<String, Map<String, String>> sections, String section, String key) { return sections.getOrDefault(section, Map.of()).get(key); }
examples:
- '{"b": {"rice": "window", "tea": "fox"}, "a": {"jam": "train", "oil": "river"}}, "b", "tea" -> "fox"'
- '{"a": {"rice": "orange", "jam": "tiger"}, "b": {"jam": "train", "tea": "cloud"}}, "b", "jam" -> "train"'
- '{"b": {"oil": "maple"}, "c": {"oil": "garden", "rice": "piano"}}, "c", "tea" -> null'
- '{"c": {"tea": "piano"}, "a": {"rice": "book"}}, "a", "tea" -> null'
- '{"b": {"tea": "fox", "jam": "stone"}, "c": {"jam": "kite"}}, "b", "jam" -> "stone"'
- '{"c": {"rice": "book", "jam": "kite"}, "a": {"tea": "cloud", "rice": "pencil"}}, "a", "tea" -> "cloud"'
checks:
- '{"b": {"jam": "pencil", "tea": "moon"}, "a": {"rice": "tiger", "oil": "book"}}, "a", "rice" -> "tiger"'
- '{"a": {"oil": "moon", "jam": "lamp"}, "b": {"jam": "train"}}, "a", "jam" -> "lamp"'
- '{"c": {"tea": "train", "oil": "bread"}, "b": {"tea": "lamp"}}, "c", "tea" -> "train"'
- '{"a": {"jam": "lamp"}, "b": {"tea": "fox", "rice": "river"}}, "b", "tea" -> "fox"'
- '{"b": {"jam": "window"}, "c": {"jam": "maple"}}, "b", "rice" -> null'
- '{"b": {"oil": "pencil"}, "a": {"oil": "maple", "rice": "stone"}}, "c", "jam" -> null'
- '{"c": {"jam": "pencil"}, "a": {"jam": "piano", "tea": "river"}}, "c", "tea" -> null'
- '{"b": {"jam": "lamp", "tea": "river"}, "a": {"tea": "yellow"}}, "c", "jam" -> null'
- '{"c": {"rice": "stone"}, "a": {"rice": "window", "jam": "stone"}}, "c", "tea" -> null'
- '{"c": {"oil": "stone", "rice": "fox"}, "a": {"tea": "fox", "rice": "moon"}}, "c", "jam" -> null'
- '{"b": {"oil": "garden"}, "c": {"oil": "lamp", "jam": "book"}}, "b", "tea" -> null'
- '{"c": {"rice": "kite", "jam": "yellow"}, "b": {"tea": "fox", "oil": "moon"}}, "c", "oil" -> null'
- '{"b": {"rice": "piano", "oil": "garden"}, "c": {"oil": "lamp", "rice": "maple"}}, "b", "tea" -> null'
- '{"a": {"rice": "moon"}, "b": {"tea": "cat"}}, "c", "jam" -> null'
- '{"a": {"rice": "orange"}, "b": {"tea": "bread", "oil": "kite"}}, "b", "jam" -> null'
---
signature: int lengthOrZero(String text)
reference: 'static int lengthOrZero(String text) { return text == null ? 0 : text.length(); }'
examples:
- '"cloud" -> 5'
- '"moon orange window" -> 18'
- '"cat" -> 3'
- '"river book pencil piano" -> 23'
- null -> 0
- '"cat kite garden maple" -> 21'
checks:
- '"fox cat" -> 7'
- '"book garden yellow orange stone" -> 31'
- '"moon bread book" -> 15'
- '"garden maple lamp kite" -> 22'
- '"window lamp train" -> 17'
- '"yellow" -> 6'
- '"window" -> 6'
- '"yellow cat stone garden kite orange" -> 35'
- '"moon" -> 4'
- '"tiger" -> 5'
- '"kite" -> 4'
- '"piano window" -> 12'
- '"moon fox stone yellow garden" -> 28'
- '"maple stone pencil garden piano" -> 31'
- '"train pencil apple yellow orange kite" -> 37'
---
signature: String displayName(String nickname, String email)
reference: 'static String displayName(String nickname, String email) { return nickname != null ? nickname : email.substring(0, email.indexOf(''@'')); }'
examples:
- null, "greta77@moon.example" -> "greta77"
- '"Jo", "elif77@window.example" -> "Jo"'
- '"Ines", "greta@bread.example" -> "Ines"'
- '"Ines", "elif.k@piano.example" -> "Ines"'
checks:
- '"Chloe", "hugo77@pencil.example" -> "Chloe"'
- null, "ana77@bread.example" -> "ana77"
- null, "ana@moon.example" -> "ana"
- '"Ana", "ines@kite.example" -> "Ana"'
- null, "dev@cloud.example" -> "dev"
- '"Dev", "bruno77@fox.example" -> "Dev"'
- null, "elif.k@tiger.example" -> "elif.k"
- null, "dev.k@cloud.example" -> "dev.k"
- '"Elif", "jo77@garden.example" -> "Elif"'
- null, "dev@cat.example" -> "dev"
- '"Ana", "elif@train.example" -> "Ana"'
- '"Chloe", "dev@lamp.example" -> "Chloe"'
- null, "hugo.k@piano.example" -> "hugo.k"
- null, "greta.k@garden.example" -> "greta.k"
- '"Ines", "farid77@stone.example" -> "Ines"'
---
signature: Integer maxOrNull(List<Integer> values)
reference: 'static Integer maxOrNull(List<Integer> values) { return values.isEmpty() ? null : Collections.max(values); }'
examples:
- '[11, 16, 3, 3, 19] -> 19'
- '[30, 17, 5, 15, 22] -> 30'
- '[23, 16, 27] -> 27'
- '[] -> null'
checks:
- '[29, 26, 5] -> 29'
- '[14, 12] -> 14'
- '[21, 16, 26, 7] -> 26'
- '[16, 19] -> 19'
- '[28, 6] -> 28'
- '[11, 17, 12, 27, 17] -> 27'
- '[10, 8, 23, 12] -> 23'
- '[18, 19, 17, 1, 14, 24] -> 24'
- '[4, 12, 3] -> 12'
- '[8, 9, 5, 5] -> 9'
- '[3, 5, 24, 27, 28] -> 28'
- '[14, 18, 15] -> 18'
- '[12, 28, 29] -> 29'
- '[22, 22, 18, 17, 2, 25] -> 25'
- '[27, 24, 9, 3, 3] -> 27'
---
signature: List<String> orEmpty(List<String> items)
reference: 'static List<String> orEmpty(List<String> items) { return items == null ? List.of() : items; }'
examples:
- '["train", "piano"] -> ["train", "piano"]'
- '["piano", "orange"] -> ["piano", "orange"]'
- '["train", "bread", "piano"] -> ["train", "bread", "piano"]'
- '["train", "cloud"] -> ["train", "cloud"]'
- '["yellow", "maple"] -> ["yellow", "maple"]'
- null -> []
checks:
- '["yellow", "piano", "window", "stone"] -> ["yellow", "piano", "window", "stone"]'
- '["orange", "window", "moon", "river"] -> ["orange", "window", "moon", "river"]'
- '["orange", "cloud"] -> ["orange", "cloud"]'
- '["cat", "fox"] -> ["cat", "fox"]'
- '["train", "garden"] -> ["train", "garden"]'
- '["window", "yellow", "maple"] -> ["window", "yellow", "maple"]'
- '["tiger", "train", "book"] -> ["tiger", "train", "book"]'
- '["lamp", "yellow", "book"] -> ["lamp", "yellow", "book"]'
- '["lamp", "stone"] -> ["lamp", "stone"]'
- '["moon", "bread"] -> ["moon", "bread"]'
- '["lamp", "stone", "orange"] -> ["lamp", "stone", "orange"]'
- '["tiger", "piano", "moon", "pencil"] -> ["tiger", "piano", "moon", "pencil"]'
- '["apple", "lamp", "cloud", "piano"] -> ["apple", "lamp", "cloud", "piano"]'
- '["tiger", "piano", "cat", "fox"] -> ["tiger", "piano", "cat", "fox"]'
- '["stone", "orange"] -> ["stone", "orange"]'
---
signature: Optional<Double> safeRatio(int a, int b)
reference: 'static Optional<Double> safeRatio(int a, int b) { return b == 0 ? Optional.empty() : Optional.of((double) a / b); }'
examples:
- 29, 5 -> 5.8
- 40, 4 -> 10.0
- 37, 0 -> null
- 30, 0 -> null
checks:
- 35, 8 -> 4.375
- 26, 8 -> 3.25
- 40, 8 -> 5.0
- 32, 3 -> 10.666666666666666
- 19, 6 -> 3.1666666666666665
- 35, 3 -> 11.666666666666666
- 33, 9 -> 3.6666666666666665
- 26, 3 -> 8.666666666666666
- 21, 7 -> 3.0
- 17, 8 -> 2.125
- 19, 9 -> 2.111111111111111
- 1, 1 -> 1.0
- 34, 3 -> 11.333333333333334
- 36, 3 -> 12.0
- 8, 0 -> null
---
signature: Optional<String> firstStartingWith(List<String> words, String prefix)
reference: static Optional<String> firstStartingWith(List<String> words, String prefix) { return words.stream().filter(x -> x.startsWith(prefix)).findFirst(); }
examples:
- '["river", "stone", "train", "yellow", "tiger", "maple", "fox", "cloud"], "t" -> "train"'
- '["cat", "train", "kite", "pencil", "pencil", "book"], "c" -> "cat"'
- '["book", "yellow", "river", "cat"], "p" -> null'
- '["tiger", "lamp", "bread", "apple", "train"], "p" -> null'
checks:
- '["book", "tiger", "river", "pencil", "cat", "bread"], "t" -> "tiger"'
- '["moon", "tiger", "kite", "cloud", "pencil", "stone", "moon"], "p" -> "pencil"'
- '["piano", "orange", "tiger", "river", "garden", "stone", "yellow"], "p" -> "piano"'
- '["kite", "bread", "fox", "train", "garden"], "b" -> "bread"'
- '["train", "cloud", "yellow", "window"], "t" -> "train"'
- '["book", "window", "train", "cloud", "apple", "stone", "bread"], "c" -> "cloud"'
- '["maple", "pencil", "orange", "kite", "cat"], "c" -> "cat"'
- '["maple", "piano", "fox", "yellow", "window", "orange", "piano", "river"], "p" -> "piano"'
- '["fox", "cat", "book", "garden", "kite"], "b" -> "book"'
- '["moon", "bread", "pencil", "window", "orange"], "p" -> "pencil"'
- '["kite", "window", "orange", "kite", "window", "cloud"], "c" -> "cloud"'
- '["apple", "river", "bread", "window", "maple", "fox", "lamp", "cat"], "m" -> "maple"'
- '["orange", "river", "pencil", "bread"], "t" -> null'
- '["piano", "kite", "tiger", "stone", "apple", "yellow"], "b" -> null'
- '["maple", "river", "stone", "fox", "garden", "apple"], "c" -> null'
---
signature: String requireNonBlank(String text)
reference: static String requireNonBlank(String text) { if (text.isBlank()) throw new IllegalArgumentException(); return text; }
examples:
- '"  " -> throws IllegalArgumentException'
- '"" -> throws IllegalArgumentException'
- '"cat" -> "cat"'
- '"train yellow" -> "train yellow"'
- '"river bread stone moon" -> "river bread stone moon"'
- '"kite" -> "kite"'
checks:
- '"apple" -> "apple"'
- '"piano kite" -> "piano kite"'
- '" stone" -> " stone"'
- '"lamp kite book" -> "lamp kite book"'
- '" pencil" -> " pencil"'
- '"yellow" -> "yellow"'
- '"kite garden window stone piano" -> "kite garden window stone piano"'
- '"book maple lamp" -> "book maple lamp"'
- '" tiger" -> " tiger"'
- '"window" -> "window"'
- '"stone cat garden" -> "stone cat garden"'
- '"lamp cloud" -> "lamp cloud"'
- '"garden book apple kite bread" -> "garden book apple kite bread"'
- '"bread cloud window" -> "bread cloud window"'
- '"stone fox cat" -> "stone fox cat"'
---
signature: Optional<Integer> lengthOf(Optional<String> text)
reference: static Optional<Integer> lengthOf(Optional<String> text) { return text.map(String::length); }
examples:
- '"train cloud garden" -> 18'
- null -> null
- '"bread" -> 5'
- '"yellow" -> 6'
checks:
- '"tiger maple cat" -> 15'
- '"orange pencil book window bread" -> 31'
- '"cloud fox book piano cat" -> 24'
- '"train river" -> 11'
- '"cloud" -> 5'
- '"fox cat piano" -> 13'
- '"cat" -> 3'
- '"orange moon train garden lamp book" -> 34'
- '"bread river cloud fox" -> 21'
- '"bread pencil kite fox cloud" -> 27'
- '"pencil" -> 6'
- '"lamp" -> 4'
- '"kite" -> 4'
- '"tiger river apple pencil piano" -> 30'
- '"garden river bread" -> 18'
---
signature: List<String> replaceNulls(List<String> cells, String filler)
reference: 'static List<String> replaceNulls(List<String> cells, String filler) { return cells.stream().map(x -> x == null ? filler : x).toList(); }'
examples:
- '[null, "yellow", "piano"], "?" -> ["?", "yellow", "piano"]'
- '["stone", "apple"], "n/a" -> ["stone", "apple"]'
- '["window", null, "train", null], "?" -> ["window", "?", "train", "?"]'
- '["river", "cloud"], "-" -> ["river", "cloud"]'
- '["book", null], "?" -> ["book", "?"]'
checks:
- '["tiger", "piano", "cloud", null, "lamp"], "?" -> ["tiger", "piano", "cloud", "?", "lamp"]'
- '["cat", "yellow", "cloud"], "n/a" -> ["cat", "yellow", "cloud"]'
- '["cloud", null], "n/a" -> ["cloud", "n/a"]'
- '[null, "piano"], "-" -> ["-", "piano"]'
- '["cat", "garden", "orange", "train"], "-" -> ["cat", "garden", "orange", "train"]'
- '["pencil", "stone", "bread"], "-" -> ["pencil", "stone", "bread"]'
- '["fox", "lamp", null, "stone"], "?" -> ["fox", "lamp", "?", "stone"]'
- '["window", "train", "stone"], "n/a" -> ["window", "train", "stone"]'
- '[null, "garden", null, null, null], "-" -> ["-", "garden", "-", "-", "-"]'
- '["window", "train"], "-" -> ["window", "train"]'
- '[null, "river", null, "lamp"], "?" -> ["?", "river", "?", "lamp"]'
- '["river", "cat"], "n/a" -> ["river", "cat"]'
- '["train", "cloud"], "?" -> ["train", "cloud"]'
- '["lamp", null, null], "?" -> ["lamp", "?", "?"]'
- '[null, "apple", "book"], "n/a" -> ["n/a", "apple", "book"]'
---
signature: Boolean parseYesNo(String answer)
reference: 'static Boolean parseYesNo(String answer) { return answer.equalsIgnoreCase("yes") ? Boolean.TRUE : answer.equalsIgnoreCase("no") ? Boolean.FALSE : null; }'
examples:
- '"no" -> false'
- '"yes" -> true'
- '"apple" -> null'
- '"Yes" -> true'
- '"No" -> false'
- '"maple" -> null'
checks:
- '"NO" -> false'
- '"YES" -> true'
- '"moon" -> null'
- '"tiger" -> null'
- '"lamp" -> null'
---
signature: int checkedSum(int a, int b)
reference: static int checkedSum(int a, int b) { return Math.addExact(a, b); }
examples:
- 374, 492 -> 866
- 383, 82 -> 465
- 2147483611, 785 -> throws ArithmeticException
- 2147483621, 528 -> throws ArithmeticException
- 611, 964 -> 1575
- 197, 863 -> 1060
checks:
- 8, 375 -> 383
- 606, 246 -> 852
- 805, 775 -> 1580
- 2147483644, 571 -> throws ArithmeticException
- 2147483646, 77 -> throws ArithmeticException
- 2147483610, 771 -> throws ArithmeticException
- 2147483634, 285 -> throws ArithmeticException
- 2147483639, 800 -> throws ArithmeticException
- 2147483613, 75 -> throws ArithmeticException
- 2147483614, 184 -> throws ArithmeticException
- 2147483634, 453 -> throws ArithmeticException
- 2147483643, 402 -> throws ArithmeticException
- 2147483628, 386 -> throws ArithmeticException
- 2147483620, 617 -> throws ArithmeticException
- 2147483639, 981 -> throws ArithmeticException
