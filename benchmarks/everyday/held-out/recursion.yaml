signature: long waysToClimb(int stairs, int maxStep)
description: Count the ways up a staircase, taking up to a given number of stairs at a time.
reference: |
  static long waysToClimb(int stairs, int maxStep) {
      long[] ways = new long[stairs + 1];
      ways[0] = 1;
      for (int i = 1; i <= stairs; i++) {
          for (int step = 1; step <= Math.min(i, maxStep); step++) {
              ways[i] += ways[i - step];
          }
      }
      return ways[stairs];
  }
examples:
  - '3, 2 -> 3'
  - '4, 2 -> 5'
  - '4, 3 -> 7'
  - '5, 3 -> 13'
  - '6, 1 -> 1'
  - '10, 2 -> 89'
checks:
  - '1, 1 -> 1'
  - '2, 5 -> 2'
  - '5, 5 -> 16'
  - '8, 2 -> 34'
  - '20, 2 -> 10946'
  - '2, 6 -> 2'
  - '16, 5 -> 26784'
  - '6, 4 -> 29'
  - '9, 6 -> 248'
  - '13, 5 -> 3525'
  - '20, 4 -> 283953'
  - '10, 5 -> 464'
  - '13, 2 -> 377'
  - '2, 4 -> 2'
  - '7, 3 -> 44'
  - '19, 4 -> 147312'
  - '7, 4 -> 56'
  - '10, 6 -> 492'
  - '4, 4 -> 8'
  - '22, 6 -> 1825529'
  - '7, 2 -> 21'
  - '5, 6 -> 16'
  - '12, 2 -> 233'
  - '10, 4 -> 401'
  - '5, 2 -> 8'
---
signature: int nestingDepth(List<Object> items)
description: Find how deeply lists are nested in a list.
reference: |
  static int nestingDepth(List<Object> items) {
      int deepest = 0;
      for (Object item : items) {
          if (item instanceof List<?> inner) {
              deepest = Math.max(deepest, nestingDepth(new ArrayList<Object>(inner)));
          }
      }
      return deepest + 1;
  }
examples:
  - '[1, 2, 3] -> 1'
  - '[1, [2, 3]] -> 2'
  - '[[1], [2, [3]]] -> 3'
  - '[[1, 2], [3], 4] -> 2'
checks:
  - '[[[[[[7]]]]]] -> 6'
  - '[[1], [2], [3], [4]] -> 2'
  - '[6, [[3, 9], 8]] -> 3'
  - '[1] -> 1'
  - '[[[6], [5, 3], [6]]] -> 3'
  - '[[5]] -> 2'
  - '[5] -> 1'
  - '[4, 0] -> 1'
  - '[[9], 7, [7, 3]] -> 2'
  - '[[[7], [4, 0]], [9, [2]], 5] -> 3'
  - '[8] -> 1'
  - '[[[7, 9], 3], 9] -> 3'
  - '[9, 4] -> 1'
  - '[4] -> 1'
  - '[1, 2] -> 1'
  - '[3, 1] -> 1'
  - '[[[1, 4, [5, 0]]]] -> 4'
  - '[[9, [5], 6]] -> 3'
  - '[[3, 1]] -> 2'
  - '[0, 0] -> 1'
  - '[5, 3, [3, 4, 1]] -> 2'
  - '[[[[9], 1, [[9, 7], 4, 9]], 4], 9, 9] -> 5'
  - '[0, 5] -> 1'
  - '[0] -> 1'
  - '[[[5, 9, 2], [3, [3, 1], [0]]]] -> 4'
---
signature: String longestCommonSubstring(String a, String b)
description: Find the longest run of characters that two strings share.
reference: |
  static String longestCommonSubstring(String a, String b) {
      int[][] run = new int[a.length() + 1][b.length() + 1];
      String longest = "";
      for (int i = 1; i <= a.length(); i++) {
          for (int j = 1; j <= b.length(); j++) {
              run[i][j] = a.charAt(i - 1) == b.charAt(j - 1) ? run[i - 1][j - 1] + 1 : 0;
              if (run[i][j] > longest.length()) {
                  longest = a.substring(i - run[i][j], i);
              }
          }
      }
      return longest;
  }
examples:
  - '"notebook", "bookshelf" -> "book"'
  - '"abcdef", "zcdez" -> "cde"'
  - '"cat", "dog" -> ""'
  - '"testing", "resting" -> "esting"'
checks:
  - '"", "abc" -> ""'
  - '"same", "same" -> "same"'
  - '"axbxcdx", "abcd" -> "cd"'
  - '"scoffeehar", "ecoffee" -> "coffee"'
  - '"yelnorthh", "inorth" -> "north"'
  - '"stopencilli", "gardpencilde" -> "pencil"'
  - '"umrainora", "wiraindesk" -> "rain"'
  - '"zebrgardenbut", "gardenmo" -> "garden"'
  - '"buorangec", "cooranges" -> "orange"'
  - '"mouquiet", "elmquietjac" -> "quiet"'
  - '"jacmarket", "icemarketbrid" -> "market"'
  - '"nodesk", "mdeskkit" -> "desk"'
  - '"harbouroak", "kharbourzebr" -> "harbour"'
  - '"bridtiger", "saltiger" -> "tiger"'
  - '"fox", "violin" -> "o"'
  - '"goum", "mougou" -> "gou"'
  - '"island", "window" -> "nd"'
  - '"harbourmoun", "clouharbour" -> "harbour"'
  - '"umbrellag", "violumbrella" -> "umbrella"'
  - '"tickpencilz", "nortpencilga" -> "pencil"'
  - '"saltskyant", "saltskyd" -> "saltsky"'
  - '"vigarden", "cgardenpe" -> "garden"'
  - '"laumbrellayell", "yeumbrellais" -> "umbrella"'
  - '"cloud", "mountain" -> "ou"'
  - '"quigoi", "pencgosalt" -> "go"'
---
signature: Set<String> transitiveDependencies(Map<String, List<String>> dependencies, String module)
description: Find all that a module depends on, directly or not.
reference: |
  static Set<String> transitiveDependencies(Map<String, List<String>> dependencies, String module) {
      Set<String> all = new HashSet<>();
      for (String direct : dependencies.getOrDefault(module, List.of())) {
          all.add(direct);
          all.addAll(transitiveDependencies(dependencies, direct));
      }
      return all;
  }
examples:
  - '{"app": ["lib"], "lib": ["util"]}, "app" -> ["lib", "util"]'
  - '{"app": ["lib"], "lib": ["util"]}, "lib" -> ["util"]'
  - '{"a": ["b", "c"], "b": ["d"], "c": ["d"], "x": ["y"]}, "a" -> ["b", "c", "d"]'
  - '{"a": ["b"]}, "b" -> []'
checks:
  - '{"a": ["b"], "b": ["c"], "c": ["d"], "d": ["e"], "e": ["f"]}, "a" -> ["b", "c", "d", "e", "f"]'
  - '{"cache": ["json"], "auth": ["json"], "web": ["json", "cache"]}, "auth" -> ["json"]'
  - '{"cache": ["db", "json"], "io": ["json", "cache"], "log": ["json"]}, "cache" -> ["db", "json"]'
  - '{"log": ["core"], "ui": ["io"]}, "io" -> []'
  - '{"cache": ["web"], "log": ["io", "cache"], "io": ["web"]}, "ui" -> []'
  - '{"auth": ["io", "core"], "json": ["io"], "core": ["cache"]}, "log" -> []'
  - '{"auth": ["io"], "io": ["db", "cache"], "cache": ["db"]}, "core" -> []'
  - '{"ui": ["db"], "web": ["ui", "db"], "json": ["ui", "db"]}, "web" -> ["db", "ui"]'
  - '{"log": ["cache"], "io": ["log"], "core": ["cache"], "json": ["log", "core"]}, "json" -> ["cache", "core", "log"]'
  - '{"auth": ["cache"], "io": ["json"], "cache": ["io"]}, "io" -> ["json"]'
  - '{"ui": ["core"], "core": ["cache"], "auth": ["ui"], "api": ["ui", "core"], "io": ["auth", "ui"]}, "api" -> ["cache", "core", "ui"]'
  - '{"api": ["core"], "db": ["core"], "io": ["json", "ui"], "json": ["core"], "ui": ["api", "db"]}, "ui" -> ["api", "core", "db"]'
  - '{"io": ["core", "ui"], "core": ["db", "log"], "ui": ["db", "web"], "log": ["web"]}, "log" -> ["web"]'
  - '{"db": ["ui", "log"], "auth": ["log"], "ui": ["log"]}, "ui" -> ["log"]'
  - '{"cache": ["core"], "api": ["log"], "core": ["log"]}, "cache" -> ["core", "log"]'
  - '{"db": ["web"], "ui": ["log"], "cache": ["web"], "log": ["db", "api"], "api": ["web"]}, "api" -> ["web"]'
  - '{"log": ["io"], "api": ["cache", "log"], "auth": ["io"], "cache": ["auth", "io"]}, "auth" -> ["io"]'
  - '{"log": ["db"], "json": ["db", "auth"], "cache": ["json"]}, "cache" -> ["auth", "db", "json"]'
  - '{"api": ["json", "db"], "cache": ["db", "json"], "json": ["db"]}, "api" -> ["db", "json"]'
  - '{"core": ["web"], "cache": ["core", "web"], "io": ["web", "cache"]}, "cache" -> ["core", "web"]'
  - '{"ui": ["db"], "auth": ["cache", "db"], "cache": ["db"], "io": ["auth", "ui"]}, "io" -> ["auth", "cache", "db", "ui"]'
  - '{"log": ["core"], "auth": ["log", "core"], "ui": ["core", "auth"]}, "auth" -> ["core", "log"]'
  - '{"api": ["log"], "json": ["ui"], "ui": ["api", "log"]}, "ui" -> ["api", "log"]'
  - '{"json": ["cache"], "cache": ["api"], "api": ["web"]}, "cache" -> ["api", "web"]'
  - '{"core": ["auth"], "api": ["auth"]}, "json" -> []'
---
signature: long countBitStringsWithoutAdjacentOnes(int length)
description: Count the binary strings of a length in which no two ones touch.
reference: |
  static long countBitStringsWithoutAdjacentOnes(int length) {
      long endingInZero = 1;
      long endingInOne = 0;
      for (int i = 0; i < length; i++) {
          long all = endingInZero + endingInOne;
          endingInOne = endingInZero;
          endingInZero = all;
      }
      return endingInZero + endingInOne;
  }
examples:
  - '1 -> 2'
  - '2 -> 3'
  - '3 -> 5'
  - '5 -> 13'
  - '10 -> 144'
checks:
  - '4 -> 8'
  - '6 -> 21'
  - '50 -> 32951280099'
  - '42 -> 701408733'
  - '14 -> 987'
  - '27 -> 514229'
  - '16 -> 2584'
  - '36 -> 39088169'
  - '45 -> 2971215073'
  - '13 -> 610'
  - '11 -> 233'
  - '39 -> 165580141'
  - '15 -> 1597'
  - '40 -> 267914296'
  - '17 -> 4181'
  - '21 -> 28657'
  - '9 -> 89'
  - '25 -> 196418'
  - '29 -> 1346269'
  - '19 -> 10946'
  - '37 -> 63245986'
  - '20 -> 17711'
  - '31 -> 3524578'
  - '26 -> 317811'
  - '33 -> 9227465'
