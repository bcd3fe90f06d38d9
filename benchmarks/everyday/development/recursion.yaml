signature: BigInteger bigFactorial(int n)
description: Compute a factorial that is too large for a long.
reference: |
  static BigInteger bigFactorial(int n) {
      return n <= 1 ? BigInteger.ONE : bigFactorial(n - 1).multiply(BigInteger.valueOf(n));
  }
examples:
  - '3 -> "6"'
  - '5 -> "120"'
  - '10 -> "3628800"'
  - '25 -> "15511210043330985984000000"'
checks:
  - '0 -> "1"'
  - '1 -> "1"'
  - '2 -> "2"'
  - '20 -> "2432902008176640000"'
  - '21 -> "51090942171709440000"'
  - '19 -> "121645100408832000"'
  - '12 -> "479001600"'
  - '28 -> "304888344611713860501504000000"'
  - '35 -> "10333147966386144929666651337523200000000"'
  - '11 -> "39916800"'
  - '37 -> "13763753091226345046315979581580902400000000"'
  - '40 -> "815915283247897734345611269596115894272000000000"'
  - '38 -> "523022617466601111760007224100074291200000000"'
  - '8 -> "40320"'
  - '30 -> "265252859812191058636308480000000"'
  - '16 -> "20922789888000"'
  - '32 -> "263130836933693530167218012160000000"'
  - '34 -> "295232799039604140847618609643520000000"'
  - '7 -> "5040"'
  - '17 -> "355687428096000"'
  - '24 -> "620448401733239439360000"'
  - '36 -> "371993326789901217467999448150835200000000"'
  - '29 -> "8841761993739701954543616000000"'
  - '27 -> "10888869450418352160768000000"'
  - '22 -> "1124000727777607680000"'
---
signature: long doubleFactorial(int n)
description: Multiply every second number from n down.
reference: |
  static long doubleFactorial(int n) {
      return n <= 1 ? 1 : n * doubleFactorial(n - 2);
  }
examples:
  - '5 -> 15'
  - '6 -> 48'
  - '7 -> 105'
  - '8 -> 384'
  - '1 -> 1'
checks:
  - '0 -> 1'
  - '2 -> 2'
  - '16 -> 10321920'
  - '19 -> 654729075'
  - '24 -> 1961990553600'
  - '13 -> 135135'
  - '28 -> 1428329123020800'
  - '26 -> 51011754393600'
  - '9 -> 945'
  - '22 -> 81749606400'
  - '21 -> 13749310575'
  - '12 -> 46080'
  - '4 -> 8'
  - '3 -> 3'
  - '25 -> 7905853580625'
  - '14 -> 645120'
  - '10 -> 3840'
  - '17 -> 34459425'
  - '11 -> 10395'
  - '20 -> 3715891200'
  - '31 -> 191898783962510625'
  - '32 -> 1371195958099968000'
  - '27 -> 213458046676875'
  - '30 -> 42849873690624000'
  - '23 -> 316234143225'
---
signature: int ackermann(int m, int n)
description: Compute Ackermann's function.
reference: |
  static int ackermann(int m, int n) {
      if (m == 0) {
          return n + 1;
      }
      return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
  }
examples:
  - '0, 3 -> 4'
  - '1, 2 -> 4'
  - '2, 2 -> 7'
  - '2, 3 -> 9'
  - '3, 1 -> 13'
  - '3, 3 -> 61'
checks:
  - '0, 0 -> 1'
  - '1, 0 -> 2'
  - '2, 0 -> 3'
  - '3, 0 -> 5'
  - '3, 2 -> 29'
  - '3, 4 -> 125'
  - '3, 5 -> 253'
  - '0, 8 -> 9'
  - '0, 6 -> 7'
  - '0, 11 -> 12'
  - '0, 14 -> 15'
  - '0, 9 -> 10'
  - '2, 15 -> 33'
  - '2, 9 -> 21'
  - '0, 10 -> 11'
  - '0, 4 -> 5'
  - '0, 1 -> 2'
  - '1, 7 -> 9'
  - '2, 6 -> 15'
  - '1, 4 -> 6'
  - '1, 8 -> 10'
  - '2, 11 -> 25'
  - '1, 15 -> 17'
  - '0, 12 -> 13'
  - '1, 6 -> 8'
---
signature: int multiplicativePersistence(int n)
description: Count how often a number's digits must be multiplied to reach one digit.
reference: |
  static int multiplicativePersistence(int n) {
      if (n < 10) {
          return 0;
      }
      int product = String.valueOf(n).chars().map(digit -> digit - '0').reduce(1, (a, b) -> a * b);
      return 1 + multiplicativePersistence(product);
  }
examples:
  - '39 -> 3'
  - '999 -> 4'
  - '4 -> 0'
  - '25 -> 2'
  - '12 -> 1'
checks:
  - '0 -> 0'
  - '9 -> 0'
  - '10 -> 1'
  - '77 -> 4'
  - '679 -> 5'
  - '6788 -> 6'
  - '68889 -> 7'
  - '2148 -> 3'
  - '287 -> 2'
  - '7845 -> 2'
  - '582 -> 2'
  - '1001 -> 1'
  - '7143 -> 3'
  - '107 -> 1'
  - '2506 -> 1'
  - '349 -> 2'
  - '17 -> 1'
  - '78 -> 3'
  - '46 -> 2'
  - '11 -> 1'
  - '645 -> 2'
  - '27264 -> 4'
  - '8267 -> 4'
  - '26820 -> 1'
  - '124 -> 1'
---
signature: long countIntegerPartitions(int n)
description: Count the ways to write a number as a sum of positive numbers, in any order.
reference: |
  static long countIntegerPartitions(int n) {
      long[] ways = new long[n + 1];
      ways[0] = 1;
      for (int part = 1; part <= n; part++) {
          for (int sum = part; sum <= n; sum++) {
              ways[sum] += ways[sum - part];
          }
      }
      return ways[n];
  }
examples:
  - '3 -> 3'
  - '4 -> 5'
  - '5 -> 7'
  - '7 -> 15'
  - '10 -> 42'
checks:
  - '1 -> 1'
  - '2 -> 2'
  - '6 -> 11'
  - '33 -> 10143'
  - '36 -> 17977'
  - '35 -> 14883'
  - '11 -> 56'
  - '17 -> 297'
  - '32 -> 8349'
  - '31 -> 6842'
  - '8 -> 22'
  - '34 -> 12310'
  - '19 -> 490'
  - '9 -> 30'
  - '26 -> 2436'
  - '24 -> 1575'
  - '20 -> 627'
  - '15 -> 176'
  - '30 -> 5604'
  - '21 -> 792'
  - '14 -> 135'
  - '39 -> 31185'
  - '12 -> 77'
  - '27 -> 3010'
  - '37 -> 21637'
---
signature: String rootOf(Map<String, String> parents, String node)
description: Follow a map of parents up to the root.
reference: |
  static String rootOf(Map<String, String> parents, String node) {
      return parents.containsKey(node) ? rootOf(parents, parents.get(node)) : node;
  }
examples:
  - '{"b": "a", "c": "b"}, "c" -> "a"'
  - '{"b": "a"}, "a" -> "a"'
  - '{"cat": "mammal", "mammal": "animal", "oak": "plant"}, "oak" -> "plant"'
  - '{"x": "y", "y": "z", "z": "top"}, "x" -> "top"'
checks:
  - '{}, "solo" -> "solo"'
  - '{"a": "b", "b": "c", "c": "d", "d": "e", "e": "f", "f": "g"}, "a" -> "g"'
  - '{"Ben": "Zoe", "Uma": "Ben", "Priya": "Uma"}, "Priya" -> "Zoe"'
  - '{"Farid": "Ines", "Ines": "Priya"}, "Ines" -> "Priya"'
  - '{"Ben": "Will"}, "Ben" -> "Will"'
  - '{"Hugo": "Ben", "Rosa": "Elena"}, "Rosa" -> "Elena"'
  - '{"Ben": "Nina", "Nina": "Chloe", "Tariq": "Nina"}, "Tariq" -> "Chloe"'
  - '{"Zoe": "Grace", "Uma": "Elena", "Grace": "Elena", "Elena": "Marco"}, "Marco" -> "Marco"'
  - '{"Ben": "Priya", "Grace": "Farid", "Farid": "Ben", "Priya": "Nina"}, "Priya" -> "Nina"'
  - '{"Chloe": "Grace", "Lena": "Quinn", "Grace": "Ada", "Hugo": "Ada", "Elena": "Chloe", "Ada": "Lena"}, "Lena" -> "Quinn"'
  - '{"Vera": "Omar", "Farid": "Zoe", "Zoe": "Omar"}, "Farid" -> "Omar"'
  - '{"Ines": "Tariq", "Tariq": "Rosa", "Marco": "Tariq", "Dev": "Ines"}, "Dev" -> "Rosa"'
  - '{"Kofi": "Jun", "Dev": "Kofi", "Farid": "Jun", "Hugo": "Farid"}, "Dev" -> "Jun"'
  - '{"Yara": "Farid"}, "Yara" -> "Farid"'
  - '{"Vera": "Tariq", "Sam": "Vera", "Elena": "Tariq"}, "Sam" -> "Tariq"'
  - '{"Lena": "Quinn", "Yara": "Tariq", "Quinn": "Yara"}, "Quinn" -> "Tariq"'
  - '{"Priya": "Quinn", "Quinn": "Elena", "Kofi": "Quinn", "Elena": "Omar"}, "Priya" -> "Omar"'
  - '{"Jun": "Ada", "Marco": "Priya", "Ada": "Tariq"}, "Ada" -> "Tariq"'
  - '{"Elena": "Vera"}, "Ines" -> "Ines"'
  - '{"Ines": "Vera", "Chloe": "Quinn"}, "Hugo" -> "Hugo"'
  - '{"Vera": "Lena", "Zoe": "Vera", "Hugo": "Lena", "Yara": "Zoe"}, "Vera" -> "Lena"'
  - '{"Dev": "Zoe", "Ada": "Vera", "Zoe": "Ben", "Vera": "Hugo"}, "Ben" -> "Ben"'
  - '{"Quinn": "Omar", "Rosa": "Lena"}, "Quinn" -> "Omar"'
  - '{"Yara": "Will", "Will": "Ada", "Marco": "Will", "Ada": "Sam"}, "Will" -> "Sam"'
  - '{"Zoe": "Sam", "Ben": "Zoe", "Grace": "Zoe"}, "Ben" -> "Sam"'
---
signature: int countAllReports(Map<String, List<String>> directReports, String manager)
description: Count everyone who works under a manager, at any depth.
reference: |
  static int countAllReports(Map<String, List<String>> directReports, String manager) {
      int count = 0;
      for (String report : directReports.getOrDefault(manager, List.of())) {
          count += 1 + countAllReports(directReports, report);
      }
      return count;
  }
examples:
  - '{"ann": ["bob", "cy"], "bob": ["dee"]}, "ann" -> 3'
  - '{"ann": ["bob", "cy"], "bob": ["dee"]}, "bob" -> 1'
  - '{"ann": ["bob"]}, "bob" -> 0'
  - '{"ceo": ["cto"], "cto": ["lead"], "lead": ["dev1", "dev2"]}, "ceo" -> 4'
checks:
  - '{}, "x" -> 0'
  - '{"Yara": ["Sam"], "Vera": ["Marco"], "Ada": ["Yara", "Jun"], "Jun": ["Vera"]}, "Ada" -> 5'
  - '{"Kofi": ["Quinn"], "Uma": ["Kofi"]}, "Quinn" -> 0'
  - '{"Grace": ["Quinn", "Will"], "Zoe": ["Grace"], "Dev": ["Zoe", "Priya"], "Farid": ["Dev"]}, "Zoe" -> 3'
  - '{"Farid": ["Kofi", "Nina"], "Omar": ["Quinn"], "Hugo": ["Marco", "Omar"], "Marco": ["Farid"]}, "Hugo" -> 6'
  - '{"Jun": ["Chloe"], "Elena": ["Jun"], "Chloe": ["Ben", "Yara"]}, "Elena" -> 4'
  - '{"Nina": ["Lena", "Marco"], "Hugo": ["Ada", "Kofi"], "Ada": ["Nina"]}, "Hugo" -> 5'
  - '{"Kofi": ["Dev"], "Priya": ["Farid", "Elena"], "Elena": ["Kofi"]}, "Priya" -> 4'
  - '{"Tariq": ["Elena"], "Sam": ["Tariq"], "Marco": ["Sam"]}, "Sam" -> 2'
  - '{"Jun": ["Yara"], "Dev": ["Farid"], "Farid": ["Jun"]}, "Dev" -> 3'
  - '{"Lena": ["Ben", "Quinn"], "Ben": ["Dev"]}, "Lena" -> 3'
  - '{"Grace": ["Zoe"], "Yara": ["Chloe"], "Hugo": ["Yara", "Ada"], "Elena": ["Grace"], "Ada": ["Elena"]}, "Hugo" -> 6'
  - '{"Nina": ["Chloe", "Lena"], "Lena": ["Jun"]}, "Lena" -> 1'
  - '{"Hugo": ["Sam", "Chloe"], "Sam": ["Ada"], "Dev": ["Hugo", "Nina"], "Ines": ["Dev"]}, "Dev" -> 5'
  - '{"Lena": ["Quinn"], "Jun": ["Lena"]}, "Jun" -> 2'
  - '{"Rosa": ["Vera", "Tariq"], "Ada": ["Rosa"]}, "Ada" -> 3'
  - '{"Ben": ["Vera", "Chloe"], "Chloe": ["Yara"], "Priya": ["Ben"]}, "Priya" -> 4'
  - '{"Chloe": ["Nina"], "Nina": ["Dev", "Farid"], "Omar": ["Chloe"]}, "Nina" -> 2'
  - '{"Will": ["Nina", "Jun"], "Lena": ["Elena", "Ada"], "Nina": ["Lena"]}, "Will" -> 5'
  - '{"Rosa": ["Jun", "Ben"], "Ben": ["Farid", "Omar"], "Omar": ["Will"]}, "Rosa" -> 5'
  - '{"Tariq": ["Ines", "Kofi"], "Sam": ["Tariq"]}, "Ines" -> 0'
  - '{"Vera": ["Will"], "Farid": ["Tariq"], "Chloe": ["Hugo"], "Will": ["Farid", "Chloe"]}, "Will" -> 4'
  - '{"Ada": ["Farid"], "Farid": ["Ines", "Uma"]}, "Uma" -> 0'
  - '{"Dev": ["Marco", "Jun"]}, "Jun" -> 0'
  - '{"Yara": ["Nina"], "Vera": ["Grace", "Zoe"], "Grace": ["Rosa"], "Nina": ["Vera"]}, "Yara" -> 5'
---
signature: List<String> allStringsOfLength(String alphabet, int length)
description: List every string of a given length over an alphabet.
reference: |
  static List<String> allStringsOfLength(String alphabet, int length) {
      if (length == 0) {
          return List.of("");
      }
      List<String> strings = new ArrayList<>();
      for (String prefix : allStringsOfLength(alphabet, length - 1)) {
          for (char letter : alphabet.toCharArray()) {
              strings.add(prefix + letter);
          }
      }
      return strings;
  }
examples:
  - '"01", 2 -> ["00", "01", "10", "11"]'
  - '"abc", 1 -> ["a", "b", "c"]'
  - '"ab", 3 -> ["aaa", "aab", "aba", "abb", "baa", "bab", "bba", "bbb"]'
  - '"xyz", 2 -> ["xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"]'
checks:
  - '"z", 5 -> ["zzzzz"]'
  - '"01", 4 -> ["0000", "0001", "0010", "0011", "0100", "0101", "0110", "0111", "1000", "1001", "1010", "1011", "1100", "1101", "1110", "1111"]'
  - '"bm", 3 -> ["bbb", "bbm", "bmb", "bmm", "mbb", "mbm", "mmb", "mmm"]'
  - '"beht", 2 -> ["bb", "be", "bh", "bt", "eb", "ee", "eh", "et", "hb", "he", "hh", "ht", "tb", "te", "th", "tt"]'
  - '"dm", 2 -> ["dd", "dm", "md", "mm"]'
  - '"e", 1 -> ["e"]'
  - '"abm", 2 -> ["aa", "ab", "am", "ba", "bb", "bm", "ma", "mb", "mm"]'
  - '"m", 3 -> ["mmm"]'
  - '"behk", 1 -> ["b", "e", "h", "k"]'
  - '"gm", 2 -> ["gg", "gm", "mg", "mm"]'
  - '"chm", 2 -> ["cc", "ch", "cm", "hc", "hh", "hm", "mc", "mh", "mm"]'
  - '"cg", 3 -> ["ccc", "ccg", "cgc", "cgg", "gcc", "gcg", "ggc", "ggg"]'
  - '"ch", 1 -> ["c", "h"]'
  - '"ae", 2 -> ["aa", "ae", "ea", "ee"]'
  - '"ac", 3 -> ["aaa", "aac", "aca", "acc", "caa", "cac", "cca", "ccc"]'
  - '"deg", 2 -> ["dd", "de", "dg", "ed", "ee", "eg", "gd", "ge", "gg"]'
  - '"bem", 1 -> ["b", "e", "m"]'
  - '"acdt", 2 -> ["aa", "ac", "ad", "at", "ca", "cc", "cd", "ct", "da", "dc", "dd", "dt", "ta", "tc", "td", "tt"]'
  - '"ae", 3 -> ["aaa", "aae", "aea", "aee", "eaa", "eae", "eea", "eee"]'
  - '"bg", 1 -> ["b", "g"]'
  - '"gt", 3 -> ["ggg", "ggt", "gtg", "gtt", "tgg", "tgt", "ttg", "ttt"]'
  - '"ak", 2 -> ["aa", "ak", "ka", "kk"]'
  - '"abk", 2 -> ["aa", "ab", "ak", "ba", "bb", "bk", "ka", "kb", "kk"]'
  - '"h", 1 -> ["h"]'
  - '"abg", 2 -> ["aa", "ab", "ag", "ba", "bb", "bg", "ga", "gb", "gg"]'
---
signature: int bestRodCuttingRevenue(int[] pricesByLength, int length)
description: Find the most that a rod sells for when cut into pieces, given the price of each length from one.
reference: |
  static int bestRodCuttingRevenue(int[] pricesByLength, int length) {
      int[] best = new int[length + 1];
      for (int total = 1; total <= length; total++) {
          for (int piece = 1; piece <= total; piece++) {
              best[total] = Math.max(best[total], pricesByLength[piece - 1] + best[total - piece]);
          }
      }
      return best[length];
  }
examples:
  - '[2, 5, 7, 8], 4 -> 10'
  - '[3, 4, 5], 3 -> 9'
  - '[1, 3, 10], 3 -> 10'
  - '[1, 6, 8, 9, 11], 5 -> 14'
  - '[2, 3, 9, 10], 2 -> 4'
checks:
  - '[4], 1 -> 4'
  - '[2, 4, 7, 11], 3 -> 7'
  - '[4, 6, 9, 15], 3 -> 12'
  - '[3, 8, 11, 14, 16, 17], 2 -> 8'
  - '[2, 5, 10, 15, 20, 22, 23], 5 -> 20'
  - '[1, 2, 7, 12, 18, 20, 26, 29], 5 -> 18'
  - '[3, 4, 9, 13], 4 -> 13'
  - '[2, 2, 5, 11, 16], 5 -> 16'
  - '[1, 5, 10, 11, 12], 5 -> 15'
  - '[3, 8, 11, 11, 15, 18, 22], 3 -> 11'
  - '[2, 6, 12, 15], 3 -> 12'
  - '[4, 4, 10, 11], 3 -> 12'
  - '[3, 5, 5, 10, 16, 18, 19, 21], 5 -> 16'
  - '[3, 9, 13, 15, 18, 18, 21, 25], 8 -> 36'
  - '[2, 5, 11], 2 -> 5'
  - '[1, 1, 2, 6, 8, 12], 3 -> 3'
  - '[2, 3, 9, 11, 11, 17, 22, 26], 8 -> 26'
  - '[1, 7, 8], 3 -> 8'
  - '[1, 3, 8, 8, 11], 3 -> 8'
  - '[4, 8, 10, 15, 17, 18, 24], 2 -> 8'
  - '[4, 7, 11, 16, 21, 26, 29], 7 -> 30'
  - '[2, 2, 7, 12, 18, 18, 18, 18], 6 -> 20'
  - '[2, 5, 8, 13, 13, 18, 20], 2 -> 5'
  - '[2, 3, 7, 10, 15, 21], 4 -> 10'
  - '[2, 5, 6, 12, 18, 21], 3 -> 7'
---
signature: Map<String, Object> flattenKeys(Map<String, Object> nested)
description: Flatten nested maps into one whose keys are joined by dots.
reference: |
  static Map<String, Object> flattenKeys(Map<String, Object> nested) {
      Map<String, Object> flat = new LinkedHashMap<>();
      nested.forEach((key, value) -> {
          if (value instanceof Map<?, ?> inner) {
              Map<String, Object> prefixed = new LinkedHashMap<>();
              inner.forEach((name, item) -> prefixed.put(key + "." + name, item));
              flat.putAll(flattenKeys(prefixed));
          } else {
              flat.put(key, value);
          }
      });
      return flat;
  }
examples:
  - '{"db": {"host": "main", "port": 5432}} -> {"db.host": "main", "db.port": 5432}'
  - '{"name": "app"} -> {"name": "app"}'
  - '{"a": {"b": {"c": 1}}, "d": 2} -> {"a.b.c": 1, "d": 2}'
  - '{"log": {"level": "info"}, "ui": {"theme": "dark"}} -> {"log.level": "info", "ui.theme": "dark"}'
checks:
  - '{} -> {}'
  - '{"mountain": {"zebra": 32, "bridge": {"mountain": {"jacket": "harbour", "fox": 52}}}} -> {"mountain.zebra": 32, "mountain.bridge.mountain.jacket": "harbour", "mountain.bridge.mountain.fox": 52}'
  - '{"garden": {"maple": "coffee", "garden": "kite"}, "north": {"yellow": {"tiger": "mountain", "north": 52}}} -> {"garden.maple": "coffee", "garden.garden": "kite", "north.yellow.tiger": "mountain", "north.yellow.north": 52}'
  - '{"salt": "desk"} -> {"salt": "desk"}'
  - '{"pencil": {"salt": "fox", "desk": {"north": "fox", "lamp": 48}}} -> {"pencil.salt": "fox", "pencil.desk.north": "fox", "pencil.desk.lamp": 48}'
  - '{"market": "sky"} -> {"market": "sky"}'
  - '{"elm": {"go": "garden"}, "mountain": {"cloud": "fox", "ant": {"go": "bread"}}} -> {"elm.go": "garden", "mountain.cloud": "fox", "mountain.ant.go": "bread"}'
  - '{"ant": {"lamp": "market"}, "salt": 1} -> {"ant.lamp": "market", "salt": 1}'
  - '{"coffee": "salt"} -> {"coffee": "salt"}'
  - '{"quiet": {"ant": {"yellow": {"market": "ticket"}, "zebra": {"library": 88}}, "window": {"umbrella": {"quiet": 51, "salt": 45}, "desk": "elm"}}} -> {"quiet.ant.yellow.market": "ticket", "quiet.ant.zebra.library": 88, "quiet.window.umbrella.quiet": 51, "quiet.window.umbrella.salt": 45, "quiet.window.desk": "elm"}'
  - '{"maple": "ticket", "desk": {"pencil": "ant", "sky": {"umbrella": 59}}} -> {"maple": "ticket", "desk.pencil": "ant", "desk.sky.umbrella": 59}'
  - '{"lamp": {"mountain": 70, "sky": {"cloud": {"engine": "desk", "tiger": "library"}, "desk": {"tiger": "kite", "umbrella": "cloud"}}}, "island": {"yellow": {"engine": "kite"}, "orange": {"violin": {"oak": "quiet", "elm": "window"}, "pencil": 53}}} -> {"lamp.mountain": 70, "lamp.sky.cloud.engine": "desk", "lamp.sky.cloud.tiger": "library", "lamp.sky.desk.tiger": "kite", "lamp.sky.desk.umbrella": "cloud", "island.yellow.engine": "kite", "island.orange.violin.oak": "quiet", "island.orange.violin.elm": "window", "island.orange.pencil": 53}'
  - '{"lamp": 85, "ticket": "pencil"} -> {"lamp": 85, "ticket": "pencil"}'
  - '{"mountain": "library", "button": {"market": 28}} -> {"mountain": "library", "button.market": 28}'
  - '{"bridge": 47} -> {"bridge": 47}'
  - '{"garden": {"north": 18}, "jacket": 28} -> {"garden.north": 18, "jacket": 28}'
  - '{"harbour": {"bread": "mountain"}, "library": {"rain": 3, "window": 67}} -> {"harbour.bread": "mountain", "library.rain": 3, "library.window": 67}'
  - '{"library": 90} -> {"library": 90}'
  - '{"tiger": {"bread": {"umbrella": "maple", "desk": {"kite": "north", "ice": "north"}}}} -> {"tiger.bread.umbrella": "maple", "tiger.bread.desk.kite": "north", "tiger.bread.desk.ice": "north"}'
  - '{"button": {"ice": {"engine": 92}, "button": {"salt": 61}}, "pencil": {"quiet": {"sky": 3}, "engine": "orange"}} -> {"button.ice.engine": 92, "button.button.salt": 61, "pencil.quiet.sky": 3, "pencil.engine": "orange"}'
  - '{"jacket": {"elm": {"island": 25, "ant": {"button": 47, "tiger": "market"}}, "sky": 90}, "maple": {"mountain": {"tiger": {"bread": 95}}}} -> {"jacket.elm.island": 25, "jacket.elm.ant.button": 47, "jacket.elm.ant.tiger": "market", "jacket.sky": 90, "maple.mountain.tiger.bread": 95}'
  - '{"quiet": "rain", "ant": 9} -> {"quiet": "rain", "ant": 9}'
  - '{"violin": 56, "go": {"cloud": {"coffee": {"tiger": "zebra", "orange": 68}, "salt": {"ticket": "oak", "river": 23}}}} -> {"violin": 56, "go.cloud.coffee.tiger": "zebra", "go.cloud.coffee.orange": 68, "go.cloud.salt.ticket": "oak", "go.cloud.salt.river": 23}'
  - '{"quiet": {"bridge": {"market": 29, "maple": {"river": "ant", "button": 71}}, "tiger": 34}} -> {"quiet.bridge.market": 29, "quiet.bridge.maple.river": "ant", "quiet.bridge.maple.button": 71, "quiet.tiger": 34}'
  - '{"window": {"ticket": "maple"}, "library": "orange"} -> {"window.ticket": "maple", "library": "orange"}'
