signature: String defaultIfBlank(String text, String fallback)
description: Use a default for text that is null, empty or only spaces.
reference: |
  static String defaultIfBlank(String text, String fallback) {
      return text == null || text.isBlank() ? fallback : text;
  }
examples:
  - '"hello", "n/a" -> "hello"'
  - 'null, "n/a" -> "n/a"'
  - '"", "none" -> "none"'
  - '"  ", "unknown" -> "unknown"'
  - '"Bob", "guest" -> "Bob"'
checks:
  - '"x", "default" -> "x"'
  - '"two words", "-" -> "two words"'
  - '"null", "?" -> "null"'
  - '"maple violin", "elm" -> "maple violin"'
  - '"", "zebra" -> "zebra"'
  - '"", "violin" -> "violin"'
  - '"stone", "library" -> "stone"'
  - 'null, "zebra" -> "zebra"'
  - '"river", "stone" -> "river"'
  - '"lamp", "kite" -> "lamp"'
  - '"  ", "jacket" -> "jacket"'
  - '"     ", "yellow" -> "yellow"'
  - '"button market", "lamp" -> "button market"'
  - '"lamp", "yellow" -> "lamp"'
  - '"", "north" -> "north"'
  - '"    ", "rain" -> "rain"'
  - 'null, "elm" -> "elm"'
  - '"stone", "button" -> "stone"'
  - '"     ", "ticket" -> "ticket"'
  - 'null, "island" -> "island"'
  - '" ", "maple" -> "maple"'
  - '"north", "window" -> "north"'
  - 'null, "window" -> "window"'
  - '"   ", "sky" -> "sky"'
  - '"", "kite" -> "kite"'
---
signature: Integer parseIntOrNull(String text)
description: Parse a whole number, giving null if the text is not one.
reference: |
  static Integer parseIntOrNull(String text) {
      try {
          return Integer.valueOf(text);
      } catch (NumberFormatException notANumber) {
          return null;
      }
  }
examples:
  - '"42" -> 42'
  - '"abc" -> null'
  - '"-7" -> -7'
  - '"" -> null'
  - '"3.5" -> null'
checks:
  - '"0" -> 0'
  - '"-" -> null'
  - '"12px" -> null'
  - '"1-2" -> null'
  - '"2147483647" -> 2147483647'
  - '"99999999999" -> null'
  - '"007" -> 7'
  - '"0.34" -> null'
  - '"18037" -> 18037'
  - '"north" -> null'
  - '"757" -> 757'
  - '"2.17" -> null'
  - '"1" -> 1'
  - '"17.17" -> null'
  - '"19" -> 19'
  - '"3.79" -> null'
  - '"fox" -> null'
  - '"bus" -> null'
  - '"-3" -> -3'
  - '"619.04" -> null'
  - '"963638303" -> 963638303'
  - '"1027" -> 1027'
  - '"39" -> 39'
  - '"4" -> 4'
  - '"20umbrella" -> null'
---
signature: boolean isValidIsoDate(String text)
description: Tell whether text is a real date in the form yyyy-MM-dd.
reference: |
  static boolean isValidIsoDate(String text) {
      try {
          LocalDate.parse(text);
          return true;
      } catch (DateTimeParseException invalid) {
          return false;
      }
  }
examples:
  - '"2024-03-15" -> true'
  - '"2024-13-01" -> false'
  - '"hello" -> false'
  - '"2023-02-30" -> false'
  - '"1999-12-31" -> true'
  - '"15/03/2024" -> false'
checks:
  - '"2024-02-29" -> true'
  - '"2023-02-29" -> false'
  - '"2024-04-31" -> false'
  - '"" -> false'
  - '"2024-00-10" -> false'
  - '"2024-05" -> false'
  - '"2021-01-30" -> true'
  - '"1982-03-17" -> true'
  - '"2018-10-24" -> true'
  - '"harbour" -> false'
  - '"2020-24-11" -> false'
  - '"2024-06-37" -> false'
  - '"2020-17-11" -> false'
  - '"1987-12-26" -> true'
  - '"2032-11-12" -> true'
  - '"1994-12-03" -> true'
  - '"2019-01-50" -> false'
  - '"1995-04-24" -> true'
  - '"2020/03/17" -> false'
  - '"1967-06-15" -> true'
  - '"2023-08-37" -> false'
  - '"2001-07-04" -> true'
  - '"2000-09-14" -> true'
  - '"1999-07-19" -> true'
  - '"1988-09-20" -> true'
---
signature: String firstNonNull(String first, String second, String third)
description: Pick the first value that is not null.
reference: |
  static String firstNonNull(String first, String second, String third) {
      return first != null ? first : second != null ? second : third;
  }
examples:
  - '"a", "b", "c" -> "a"'
  - 'null, "b", "c" -> "b"'
  - 'null, null, "z" -> "z"'
  - '"x", null, null -> "x"'
  - 'null, null, null -> null'
checks:
  - '"", "b", "c" -> ""'
  - 'null, "", null -> ""'
  - '"cloud", null, "ticket" -> "cloud"'
  - 'null, "go", "orange" -> "go"'
  - 'null, "island", "stone" -> "island"'
  - 'null, null, "salt" -> "salt"'
  - '"ant", "ticket", "engine" -> "ant"'
  - 'null, "zebra", null -> "zebra"'
  - '"mountain", "zebra", "sky" -> "mountain"'
  - '"library", "ant", null -> "library"'
  - '"elm", null, "market" -> "elm"'
  - 'null, "zebra", "lamp" -> "zebra"'
  - '"yellow", "go", "library" -> "yellow"'
  - 'null, "ant", "bus" -> "ant"'
  - 'null, null, "bridge" -> "bridge"'
  - 'null, "bus", "market" -> "bus"'
  - '"garden", "zebra", null -> "garden"'
  - '"yellow", null, "fox" -> "yellow"'
  - 'null, "market", "lamp" -> "market"'
  - 'null, "bridge", null -> "bridge"'
  - 'null, "desk", "island" -> "desk"'
  - '"market", null, "oak" -> "market"'
  - 'null, null, "lamp" -> "lamp"'
  - 'null, "harbour", null -> "harbour"'
  - '"cloud", "coffee", null -> "cloud"'
---
signature: int requireValidPort(int port)
description: Return a port number, or throw if it is not from 1 to 65535.
reference: |
  static int requireValidPort(int port) {
      if (port < 1 || port > 65535) {
          throw new IllegalArgumentException("Not a port: " + port);
      }
      return port;
  }
examples:
  - '8080 -> 8080'
  - '443 -> 443'
  - '-1 -> throws IllegalArgumentException'
  - '70000 -> throws IllegalArgumentException'
  - '0 -> throws IllegalArgumentException'
  - '65535 -> 65535'
checks:
  - '1 -> 1'
  - '2 -> 2'
  - '65534 -> 65534'
  - '65536 -> throws IllegalArgumentException'
  - '2147483647 -> throws IllegalArgumentException'
  - '-80 -> throws IllegalArgumentException'
  - '22447 -> 22447'
  - '-2772 -> throws IllegalArgumentException'
  - '64901 -> 64901'
  - '157048 -> throws IllegalArgumentException'
  - '4175 -> 4175'
  - '182930 -> throws IllegalArgumentException'
  - '-376 -> throws IllegalArgumentException'
  - '199672 -> throws IllegalArgumentException'
  - '-31 -> throws IllegalArgumentException'
  - '-969 -> throws IllegalArgumentException'
  - '37273 -> 37273'
  - '200 -> 200'
  - '15473 -> 15473'
  - '168079 -> throws IllegalArgumentException'
  - '-2631 -> throws IllegalArgumentException'
  - '187747 -> throws IllegalArgumentException'
  - '-6 -> throws IllegalArgumentException'
  - '11 -> 11'
  - '79185 -> throws IllegalArgumentException'
---
signature: String upperCaseOrEmpty(Optional<String> text)
description: Put an optional text in upper case, with nothing for an absent one.
reference: |
  static String upperCaseOrEmpty(Optional<String> text) {
      return text.map(String::toUpperCase).orElse("");
  }
examples:
  - 'Optional.of("hello") -> "HELLO"'
  - 'Optional.empty() -> ""'
  - 'Optional.of("Java") -> "JAVA"'
  - 'Optional.of("ok go") -> "OK GO"'
checks:
  - 'Optional.of("") -> ""'
  - 'Optional.of("ABC") -> "ABC"'
  - 'Optional.of("r2d2") -> "R2D2"'
  - 'Optional.of("jacket") -> "JACKET"'
  - 'Optional.of("desk Salt") -> "DESK SALT"'
  - 'Optional.of("WINDOW Library") -> "WINDOW LIBRARY"'
  - 'Optional.of("Cloud Engine") -> "CLOUD ENGINE"'
  - 'Optional.of("Bread") -> "BREAD"'
  - 'Optional.of("yellow RIVER") -> "YELLOW RIVER"'
  - 'Optional.of("Oak") -> "OAK"'
  - 'Optional.of("Orange VIOLIN") -> "ORANGE VIOLIN"'
  - 'Optional.of("TICKET") -> "TICKET"'
  - 'Optional.of("ZEBRA Bridge") -> "ZEBRA BRIDGE"'
  - 'Optional.of("button") -> "BUTTON"'
  - 'Optional.of("YELLOW Ticket") -> "YELLOW TICKET"'
  - 'Optional.of("HARBOUR ant") -> "HARBOUR ANT"'
  - 'Optional.of("kite") -> "KITE"'
  - 'Optional.of("OAK") -> "OAK"'
  - 'Optional.of("ELM Bread") -> "ELM BREAD"'
  - 'Optional.of("Go Oak") -> "GO OAK"'
  - 'Optional.of("GO") -> "GO"'
  - 'Optional.of("rain") -> "RAIN"'
  - 'Optional.of("SALT") -> "SALT"'
  - 'Optional.of("Go QUIET") -> "GO QUIET"'
  - 'Optional.of("Stone") -> "STONE"'
---
signature: List<String> presentValues(List<Optional<String>> optionals)
description: Keep the values of the optionals that have one.
reference: |
  static List<String> presentValues(List<Optional<String>> optionals) {
      return optionals.stream().flatMap(Optional::stream).toList();
  }
examples:
  - '[Optional.of("a"), Optional.empty(), Optional.of("b")] -> ["a", "b"]'
  - '[Optional.empty()] -> []'
  - '[Optional.of("x"), Optional.of("y")] -> ["x", "y"]'
  - '[Optional.empty(), Optional.of("tea"), Optional.empty()] -> ["tea"]'
checks:
  - '[] -> []'
  - '[Optional.of("k"), Optional.of("k")] -> ["k", "k"]'
  - '[Optional.of(""), Optional.empty()] -> [""]'
  - '[Optional.empty(), Optional.empty()] -> []'
  - '[Optional.of("desk"), Optional.of("elm")] -> ["desk", "elm"]'
  - '[Optional.of("orange"), Optional.of("umbrella"), Optional.empty()] -> ["orange", "umbrella"]'
  - '[Optional.of("kite"), Optional.of("bus")] -> ["kite", "bus"]'
  - '[Optional.of("island"), Optional.of("bread"), Optional.of("mountain")] -> ["island", "bread", "mountain"]'
  - '[Optional.of("bridge"), Optional.empty(), Optional.of("orange"), Optional.empty(), Optional.of("elm")] -> ["bridge", "orange", "elm"]'
  - '[Optional.of("violin"), Optional.of("tiger"), Optional.empty(), Optional.empty()] -> ["violin", "tiger"]'
  - '[Optional.of("lamp"), Optional.of("island"), Optional.empty()] -> ["lamp", "island"]'
  - '[Optional.of("elm"), Optional.of("bus"), Optional.of("north"), Optional.of("orange")] -> ["elm", "bus", "north", "orange"]'
  - '[Optional.empty(), Optional.of("bus"), Optional.of("jacket"), Optional.empty()] -> ["bus", "jacket"]'
  - '[Optional.of("window"), Optional.empty()] -> ["window"]'
  - '[Optional.of("salt"), Optional.of("fox")] -> ["salt", "fox"]'
  - '[Optional.empty(), Optional.empty(), Optional.empty()] -> []'
  - '[Optional.of("zebra"), Optional.of("button"), Optional.of("rain"), Optional.of("harbour")] -> ["zebra", "button", "rain", "harbour"]'
  - '[Optional.of("cloud"), Optional.of("window"), Optional.empty()] -> ["cloud", "window"]'
  - '[Optional.of("rain"), Optional.of("pencil"), Optional.empty(), Optional.of("north")] -> ["rain", "pencil", "north"]'
  - '[Optional.empty(), Optional.of("bridge"), Optional.of("rain"), Optional.empty()] -> ["bridge", "rain"]'
  - '[Optional.of("quiet"), Optional.empty(), Optional.of("rain")] -> ["quiet", "rain"]'
  - '[Optional.of("go"), Optional.of("quiet"), Optional.of("orange")] -> ["go", "quiet", "orange"]'
  - '[Optional.empty(), Optional.of("quiet"), Optional.empty(), Optional.of("ticket"), Optional.empty()] -> ["quiet", "ticket"]'
  - '[Optional.empty(), Optional.of("stone")] -> ["stone"]'
  - '[Optional.of("lamp"), Optional.empty(), Optional.empty()] -> ["lamp"]'
---
signature: Optional<Integer> elementAtIfPresent(List<Integer> values, int index)
description: Get an element of a list without an exception for a bad index.
reference: |
  static Optional<Integer> elementAtIfPresent(List<Integer> values, int index) {
      return index >= 0 && index < values.size() ? Optional.of(values.get(index)) : Optional.empty();
  }
examples:
  - '[10, 20, 30], 1 -> Optional.of(20)'
  - '[10, 20, 30], 5 -> Optional.empty()'
  - '[7], 0 -> Optional.of(7)'
  - '[4, 8], -1 -> Optional.empty()'
  - '[5, 6, 9, 2], 3 -> Optional.of(2)'
checks:
  - '[], 0 -> Optional.empty()'
  - '[1, 2], 2 -> Optional.empty()'
  - '[0, 3], 0 -> Optional.of(0)'
  - '[3, 1, 4, 1, 5, 9, 2, 6], 6 -> Optional.of(2)'
  - '[89, 54], 0 -> Optional.of(89)'
  - '[50, 80, 67, 45], 0 -> Optional.of(50)'
  - '[26, -8, 47], 4 -> Optional.empty()'
  - '[83, 40, 54, 0], -2 -> Optional.empty()'
  - '[41, 76, 83, 69, 13], 0 -> Optional.of(41)'
  - '[26, 68, 19], -1 -> Optional.empty()'
  - '[-6, 22], -2 -> Optional.empty()'
  - '[26, -5, 38, 14, -1], 4 -> Optional.of(-1)'
  - '[64], 2 -> Optional.empty()'
  - '[91, 81, 8, 24], 2 -> Optional.of(8)'
  - '[55, 79, 38, 63, 57, 33], 1 -> Optional.of(79)'
  - '[92, 91], 0 -> Optional.of(92)'
  - '[86, 36, 36, 72, 58, 61], 6 -> Optional.empty()'
  - '[96, 67, 45, 98, 44], 6 -> Optional.empty()'
  - '[-2, 39, 90, 95, 84, 9], 7 -> Optional.empty()'
  - '[2, 54], -2 -> Optional.empty()'
  - '[50, 60, -1], 0 -> Optional.of(50)'
  - '[13, 18, 87, 64, 26, 14], 2 -> Optional.of(87)'
  - '[15, 6, 49, 93], 3 -> Optional.of(93)'
  - '[88, -2, 74, 59, 52, 42], 5 -> Optional.of(42)'
  - '[99, 20], -2 -> Optional.empty()'
---
signature: String onlyElement(List<String> values)
description: Get the single element of a list, or throw if there is not exactly one.
reference: |
  static String onlyElement(List<String> values) {
      if (values.size() != 1) {
          throw new IllegalStateException("Expected one element, found " + values.size());
      }
      return values.get(0);
  }
examples:
  - '["a"] -> "a"'
  - '["a", "b"] -> throws IllegalStateException'
  - '[] -> throws IllegalStateException'
  - '["hello"] -> "hello"'
  - '["x", "y", "z"] -> throws IllegalStateException'
checks:
  - '[""] -> ""'
  - '["two words"] -> "two words"'
  - '["orange"] -> "orange"'
  - '["umbrella"] -> "umbrella"'
  - '["salt", "stone", "garden", "quiet"] -> throws IllegalStateException'
  - '["fox"] -> "fox"'
  - '["north", "tiger"] -> throws IllegalStateException'
  - '["engine"] -> "engine"'
  - '["sky", "kite", "orange", "bridge"] -> throws IllegalStateException'
  - '["river", "umbrella", "coffee", "stone", "jacket"] -> throws IllegalStateException'
  - '["garden", "fox", "kite", "harbour", "quiet"] -> throws IllegalStateException'
  - '["salt", "jacket", "tiger", "sky"] -> throws IllegalStateException'
  - '["ant"] -> "ant"'
  - '["coffee"] -> "coffee"'
  - '["island"] -> "island"'
  - '["lamp"] -> "lamp"'
  - '["pencil", "window", "harbour"] -> throws IllegalStateException'
  - '["window", "button"] -> throws IllegalStateException'
  - '["garden"] -> "garden"'
  - '["kite", "river", "mountain", "jacket", "harbour", "tiger"] -> throws IllegalStateException'
  - '["salt", "tiger"] -> throws IllegalStateException'
  - '["zebra", "yellow", "stone", "violin"] -> throws IllegalStateException'
  - '["ant", "river", "island"] -> throws IllegalStateException'
  - '["engine", "salt", "bridge", "sky"] -> throws IllegalStateException'
  - '["north"] -> "north"'
---
signature: LocalDate earliestNonNull(LocalDate a, LocalDate b)
description: Pick the earlier of two dates, either of which may be null.
reference: |
  static LocalDate earliestNonNull(LocalDate a, LocalDate b) {
      return a == null || b != null && b.isBefore(a) ? b : a;
  }
examples:
  - 'LocalDate.of(2024, 1, 10), LocalDate.of(2024, 3, 5) -> LocalDate.of(2024, 1, 10)'
  - 'LocalDate.of(2024, 8, 1), LocalDate.of(2023, 12, 24) -> LocalDate.of(2023, 12, 24)'
  - 'null, LocalDate.of(2024, 6, 15) -> LocalDate.of(2024, 6, 15)'
  - 'LocalDate.of(2022, 2, 2), null -> LocalDate.of(2022, 2, 2)'
  - 'null, null -> null'
checks:
  - 'LocalDate.of(2024, 5, 5), LocalDate.of(2024, 5, 5) -> LocalDate.of(2024, 5, 5)'
  - 'LocalDate.of(2024, 5, 6), LocalDate.of(2024, 5, 5) -> LocalDate.of(2024, 5, 5)'
  - 'LocalDate.of(2020, 3, 21), LocalDate.of(2020, 11, 18) -> LocalDate.of(2020, 3, 21)'
  - 'LocalDate.of(2019, 6, 30), LocalDate.of(2019, 10, 4) -> LocalDate.of(2019, 6, 30)'
  - 'LocalDate.of(2028, 12, 31), null -> LocalDate.of(2028, 12, 31)'
  - 'null, LocalDate.of(2021, 2, 14) -> LocalDate.of(2021, 2, 14)'
  - 'LocalDate.of(2018, 1, 12), LocalDate.of(2019, 6, 9) -> LocalDate.of(2018, 1, 12)'
  - 'LocalDate.of(2030, 5, 10), LocalDate.of(2023, 3, 20) -> LocalDate.of(2023, 3, 20)'
  - 'LocalDate.of(2025, 11, 4), null -> LocalDate.of(2025, 11, 4)'
  - 'LocalDate.of(2029, 4, 12), LocalDate.of(2029, 2, 17) -> LocalDate.of(2029, 2, 17)'
  - 'LocalDate.of(2020, 4, 26), LocalDate.of(2026, 7, 31) -> LocalDate.of(2020, 4, 26)'
  - 'LocalDate.of(2028, 11, 23), LocalDate.of(2019, 8, 22) -> LocalDate.of(2019, 8, 22)'
  - 'LocalDate.of(2025, 2, 15), LocalDate.of(2018, 2, 23) -> LocalDate.of(2018, 2, 23)'
  - 'LocalDate.of(2019, 2, 17), LocalDate.of(2030, 11, 8) -> LocalDate.of(2019, 2, 17)'
  - 'LocalDate.of(2018, 7, 25), LocalDate.of(2020, 7, 22) -> LocalDate.of(2018, 7, 25)'
  - 'null, LocalDate.of(2030, 7, 1) -> LocalDate.of(2030, 7, 1)'
  - 'LocalDate.of(2024, 1, 12), LocalDate.of(2030, 11, 24) -> LocalDate.of(2024, 1, 12)'
  - 'null, LocalDate.of(2023, 3, 14) -> LocalDate.of(2023, 3, 14)'
  - 'LocalDate.of(2028, 9, 30), LocalDate.of(2021, 9, 18) -> LocalDate.of(2021, 9, 18)'
  - 'LocalDate.of(2018, 5, 31), LocalDate.of(2019, 12, 7) -> LocalDate.of(2018, 5, 31)'
  - 'LocalDate.of(2028, 1, 17), LocalDate.of(2025, 1, 2) -> LocalDate.of(2025, 1, 2)'
  - 'LocalDate.of(2029, 4, 22), LocalDate.of(2024, 4, 14) -> LocalDate.of(2024, 4, 14)'
  - 'LocalDate.of(2029, 10, 19), LocalDate.of(2024, 11, 25) -> LocalDate.of(2024, 11, 25)'
  - 'LocalDate.of(2028, 3, 22), LocalDate.of(2020, 6, 3) -> LocalDate.of(2020, 6, 3)'
  - 'LocalDate.of(2020, 2, 16), LocalDate.of(2019, 12, 12) -> LocalDate.of(2019, 12, 12)'
