signature: Optional<String> firstStartingWith(List<String> words, String prefix)
description: Find the first word with a prefix, if there is one.
reference: |
  static Optional<String> firstStartingWith(List<String> words, String prefix) {
      return words.stream().filter(word -> word.startsWith(prefix)).findFirst();
  }
examples:
  - '["apple", "banana", "blueberry"], "b" -> Optional.of("banana")'
  - '["cat", "dog"], "x" -> Optional.empty()'
  - '["java", "kotlin"], "ja" -> Optional.of("java")'
  - '["red", "green", "grey"], "gre" -> Optional.of("green")'
checks:
  - '[], "a" -> Optional.empty()'
  - '["cab", "abz", "aba"], "ab" -> Optional.of("abz")'
  - '["go"], "go" -> Optional.of("go")'
  - '["go"], "gone" -> Optional.empty()'
  - '["market", "salt", "bridge", "desk", "maple"], "b" -> Optional.of("bridge")'
  - '["oak", "maple", "zebra", "island", "kite"], "o" -> Optional.of("oak")'
  - '["ice", "umbrella", "zebra"], "i" -> Optional.of("ice")'
  - '["sky", "go", "tiger", "ant", "stone", "bread", "maple"], "go" -> Optional.of("go")'
  - '["fox", "bridge", "north"], "no" -> Optional.of("north")'
  - '["maple", "ice"], "m" -> Optional.of("maple")'
  - '["ant", "salt", "maple", "stone", "desk"], "s" -> Optional.of("salt")'
  - '["bus", "violin", "lamp"], "vio" -> Optional.of("violin")'
  - '["north", "stone"], "s" -> Optional.of("stone")'
  - '["quiet", "market", "harbour", "jacket", "zebra"], "j" -> Optional.of("jacket")'
  - '["ice", "pencil", "yellow", "window"], "k" -> Optional.empty()'
  - '["mountain", "zebra", "engine", "garden", "maple", "salt", "elm"], "sal" -> Optional.of("salt")'
  - '["window", "ticket", "bread", "market"], "ti" -> Optional.of("ticket")'
  - '["orange", "lamp", "pencil"], "o" -> Optional.of("orange")'
  - '["garden", "zebra", "umbrella", "violin", "orange", "mountain"], "v" -> Optional.of("violin")'
  - '["river", "desk", "go", "pencil", "stone"], "sto" -> Optional.of("stone")'
  - '["jacket", "umbrella", "oak", "kite", "mountain", "yellow", "library"], "mou" -> Optional.of("mountain")'
  - '["market", "library"], "riv" -> Optional.empty()'
  - '["harbour", "rain", "jacket"], "ha" -> Optional.of("harbour")'
  - '["river", "harbour", "bridge", "jacket", "yellow", "maple", "umbrella"], "m" -> Optional.of("maple")'
  - '["desk", "harbour", "maple", "pencil"], "h" -> Optional.of("harbour")'
---
signature: int getOrThrow(Map<String, Integer> map, String key)
description: Look up a key, and throw if it is missing.
reference: |
  static int getOrThrow(Map<String, Integer> map, String key) {
      Integer value = map.get(key);
      if (value == null) {
          throw new NoSuchElementException(key);
      }
      return value;
  }
examples:
  - '{"a": 1, "b": 2}, "b" -> 2'
  - '{"a": 1}, "z" -> throws NoSuchElementException'
  - '{"port": 80, "retries": 3}, "port" -> 80'
  - '{}, "x" -> throws NoSuchElementException'
checks:
  - '{"zero": 0}, "zero" -> 0'
  - '{"k": -1}, "k" -> -1'
  - '{"Ada": 13, "Uma": 109}, "Uma" -> 109'
  - '{"Grace": 168, "Kofi": 129, "Farid": 143, "Lena": 16}, "Kofi" -> 129'
  - '{"Marco": 132, "Rosa": 138}, "Marco" -> 132'
  - '{"Lena": 172, "Omar": 175, "Kofi": 59, "Vera": 152}, "Omar" -> 175'
  - '{"Will": 22, "Zoe": 106, "Quinn": 105, "Ada": 165}, "Quinn" -> 105'
  - '{"Dev": 84}, "Dev" -> 84'
  - '{"Priya": 26, "Quinn": 69, "Sam": 164, "Will": 167}, "Priya" -> 26'
  - '{"Will": 191, "Hugo": 9, "Zoe": 200, "Nina": 134}, "Hugo" -> 9'
  - '{"Marco": 44, "Grace": 55, "Vera": 72}, "Marco" -> 44'
  - '{"Ines": 35, "Dev": 153, "Rosa": 111}, "Ines" -> 35'
  - '{"Vera": 192, "Dev": 114, "Tariq": 50}, "Priya" -> throws NoSuchElementException'
  - '{"Vera": 99, "Chloe": 160, "Dev": 7}, "Vera" -> 99'
  - '{"Lena": 164, "Sam": 117, "Priya": 59}, "Uma" -> throws NoSuchElementException'
  - '{"Marco": 47, "Chloe": 3, "Quinn": 19}, "Marco" -> 47'
  - '{"Ada": 138}, "Ada" -> 138'
  - '{"Chloe": 188, "Dev": 61, "Ada": 137}, "Grace" -> throws NoSuchElementException'
  - '{"Lena": 176, "Ines": -1, "Kofi": 138}, "Ines" -> -1'
  - '{"Jun": 42}, "Jun" -> 42'
  - '{"Uma": 144, "Jun": 178, "Ines": 155, "Chloe": 141}, "Uma" -> 144'
  - '{"Elena": -2, "Will": 186}, "Nina" -> throws NoSuchElementException'
  - '{"Lena": 35}, "Lena" -> 35'
  - '{"Will": 126}, "Will" -> 126'
  - '{"Tariq": 47, "Yara": -5}, "Tariq" -> 47'
---
signature: boolean equalsIgnoreCaseNullSafe(String a, String b)
description: Compare two strings, either of which may be null, whatever their case.
reference: |
  static boolean equalsIgnoreCaseNullSafe(String a, String b) {
      return a == null ? b == null : a.equalsIgnoreCase(b);
  }
examples:
  - '"Java", "JAVA" -> true'
  - '"cat", "dog" -> false'
  - 'null, "x" -> false'
  - '"x", null -> false'
  - 'null, null -> true'
  - '"ok", "ok" -> true'
checks:
  - '"", null -> false'
  - 'null, "" -> false'
  - '"", "" -> true'
  - '"null", null -> false'
  - '"car", "cart" -> false'
  - '"tea", "ten" -> false'
  - '"Lamp", "lamp" -> true'
  - '"window", "Window" -> true'
  - '"market", "market" -> true'
  - '"Elm", "elm" -> true'
  - '"Fox", "FOX" -> true'
  - '"Lamp", "Lamp" -> true'
  - '"umbrella", "Umbrella" -> true'
  - '"lamp", "lamp" -> true'
  - 'null, "Jacket" -> false'
  - 'null, "TIGER" -> false'
  - '"MOUNTAIN", "Island" -> false'
  - '"north", "north" -> true'
  - '"Salt", "salt" -> true'
  - 'null, "maple" -> false'
  - '"bread", "BREAD" -> true'
  - '"ANT", null -> false'
  - '"zebra", "ZEBRA" -> true'
  - 'null, "Bridge" -> false'
  - '"Jacket", "Oak" -> false'
---
signature: String joinNonNullNames(String first, String middle, String last)
description: Join the parts of a name with spaces, skipping those that are null.
reference: |
  static String joinNonNullNames(String first, String middle, String last) {
      return Stream.of(first, middle, last).filter(Objects::nonNull).collect(Collectors.joining(" "));
  }
examples:
  - '"John", "Paul", "Smith" -> "John Paul Smith"'
  - '"Ann", null, "Lee" -> "Ann Lee"'
  - '"Cher", null, null -> "Cher"'
  - 'null, null, "Brown" -> "Brown"'
checks:
  - 'null, null, null -> ""'
  - 'null, "Jo", null -> "Jo"'
  - '"Al", "Bo", null -> "Al Bo"'
  - 'null, "Cy", "Fox" -> "Cy Fox"'
  - '"Elena", null, "Haddad" -> "Elena Haddad"'
  - '"Farid", "Sam", null -> "Farid Sam"'
  - 'null, "Will", null -> "Will"'
  - '"Zoe", null, "Evans" -> "Zoe Evans"'
  - '"Elena", null, "Okafor" -> "Elena Okafor"'
  - '"Ben", null, null -> "Ben"'
  - '"Ada", "Will", "Ito" -> "Ada Will Ito"'
  - '"Rosa", "Lena", "Haddad" -> "Rosa Lena Haddad"'
  - '"Tariq", "Ada", null -> "Tariq Ada"'
  - '"Vera", "Will", null -> "Vera Will"'
  - 'null, "Sam", "Lopez" -> "Sam Lopez"'
  - 'null, "Ines", null -> "Ines"'
  - '"Sam", null, "Silva" -> "Sam Silva"'
  - '"Jun", "Priya", "Ito" -> "Jun Priya Ito"'
  - '"Grace", null, "Okafor" -> "Grace Okafor"'
  - '"Ben", "Ines", "Khan" -> "Ben Ines Khan"'
  - '"Grace", null, "Evans" -> "Grace Evans"'
  - '"Ben", null, "Novak" -> "Ben Novak"'
  - '"Ada", "Dev", "Novak" -> "Ada Dev Novak"'
  - 'null, "Ben", null -> "Ben"'
  - '"Elena", "Rosa", "Park" -> "Elena Rosa Park"'
---
signature: Optional<DayOfWeek> parseDayOfWeek(String name)
description: Look up an enum constant by name, whatever its case, without an exception.
reference: |
  static Optional<DayOfWeek> parseDayOfWeek(String name) {
      return Arrays.stream(DayOfWeek.values()).filter(day -> day.name().equalsIgnoreCase(name)).findFirst();
  }
examples:
  - '"MONDAY" -> Optional.of(DayOfWeek.MONDAY)'
  - '"friday" -> Optional.of(DayOfWeek.FRIDAY)'
  - '"Sunday" -> Optional.of(DayOfWeek.SUNDAY)'
  - '"someday" -> Optional.empty()'
  - '"" -> Optional.empty()'
checks:
  - '"holiday" -> Optional.empty()'
  - '"day" -> Optional.empty()'
  - '"mondays" -> Optional.empty()'
  - '"pencil" -> Optional.empty()'
  - '"Tuesday" -> Optional.of(DayOfWeek.TUESDAY)'
  - '"ticket" -> Optional.empty()'
  - '"WEDNESDAY" -> Optional.of(DayOfWeek.WEDNESDAY)'
  - '"Monday" -> Optional.of(DayOfWeek.MONDAY)'
  - '"TUESDAY" -> Optional.of(DayOfWeek.TUESDAY)'
  - '"ice" -> Optional.empty()'
  - '"coffee" -> Optional.empty()'
  - '"ant" -> Optional.empty()'
  - '"FRIDAY" -> Optional.of(DayOfWeek.FRIDAY)'
  - '"thursday" -> Optional.of(DayOfWeek.THURSDAY)'
  - '"tuesday" -> Optional.of(DayOfWeek.TUESDAY)'
  - '"SUNDAY" -> Optional.of(DayOfWeek.SUNDAY)'
  - '"Wednesday" -> Optional.of(DayOfWeek.WEDNESDAY)'
  - '"THURSDAY" -> Optional.of(DayOfWeek.THURSDAY)'
  - '"Friday" -> Optional.of(DayOfWeek.FRIDAY)'
  - '"wednesday" -> Optional.of(DayOfWeek.WEDNESDAY)'
  - '"kite" -> Optional.empty()'
  - '"SATURDAY" -> Optional.of(DayOfWeek.SATURDAY)'
  - '"bridge" -> Optional.empty()'
  - '"saturday" -> Optional.of(DayOfWeek.SATURDAY)'
  - '"salt" -> Optional.empty()'
