signature: Map<Integer, String> invert(Map<String, Integer> ids)
description: Swap the keys and values of a map.
reference: |
  static Map<Integer, String> invert(Map<String, Integer> ids) {
      return ids.entrySet()
              .stream()
              .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
  }
examples:
  - '{"a": 1, "b": 2} -> {"1": "a", "2": "b"}'
  - '{"admin": 10} -> {"10": "admin"}'
  - '{"red": 3, "green": 5, "blue": 8} -> {"3": "red", "5": "green", "8": "blue"}'
  - '{"x": 7, "y": 0} -> {"0": "y", "7": "x"}'
checks:
  - '{} -> {}'
  - '{"Ben": 415, "Zoe": 425, "Chloe": 186, "Ada": 132} -> {"132": "Ada", "425": "Zoe", "186": "Chloe", "415": "Ben"}'
  - '{"Uma": 410, "Nina": 318} -> {"410": "Uma", "318": "Nina"}'
  - '{"Rosa": 49} -> {"49": "Rosa"}'
  - '{"Zoe": 209, "Ada": 414} -> {"209": "Zoe", "414": "Ada"}'
  - '{"Nina": 223} -> {"223": "Nina"}'
  - '{"Omar": 497, "Uma": 498, "Kofi": 65} -> {"497": "Omar", "65": "Kofi", "498": "Uma"}'
  - '{"Grace": 270} -> {"270": "Grace"}'
  - '{"Kofi": 95, "Grace": 217} -> {"217": "Grace", "95": "Kofi"}'
  - '{"Dev": 87, "Omar": 496} -> {"496": "Omar", "87": "Dev"}'
  - '{"Ben": 216, "Will": 155, "Uma": 159, "Rosa": 403} -> {"403": "Rosa", "216": "Ben", "155": "Will", "159": "Uma"}'
  - '{"Dev": 63} -> {"63": "Dev"}'
  - '{"Vera": 37, "Dev": 401, "Omar": 171} -> {"401": "Dev", "37": "Vera", "171": "Omar"}'
  - '{"Sam": 470, "Tariq": 395, "Priya": 160, "Nina": 127} -> {"160": "Priya", "470": "Sam", "395": "Tariq", "127": "Nina"}'
  - '{"Kofi": 263, "Zoe": 418, "Grace": 197, "Tariq": 400, "Dev": 317} -> {"400": "Tariq", "418": "Zoe", "197": "Grace", "263": "Kofi", "317": "Dev"}'
  - '{"Nina": 5, "Zoe": 169} -> {"5": "Nina", "169": "Zoe"}'
  - '{"Dev": 25} -> {"25": "Dev"}'
  - '{"Nina": 386, "Ines": 67, "Marco": 358} -> {"386": "Nina", "67": "Ines", "358": "Marco"}'
  - '{"Nina": 6, "Zoe": 232, "Jun": 58, "Ada": 332, "Quinn": 63} -> {"6": "Nina", "232": "Zoe", "58": "Jun", "332": "Ada", "63": "Quinn"}'
  - '{"Ada": 415} -> {"415": "Ada"}'
  - '{"Ada": 92, "Kofi": 458} -> {"458": "Kofi", "92": "Ada"}'
  - '{"Ada": 199, "Tariq": 429, "Chloe": 21, "Rosa": 434, "Yara": 378} -> {"434": "Rosa", "21": "Chloe", "199": "Ada", "378": "Yara", "429": "Tariq"}'
  - '{"Lena": 231, "Omar": 158} -> {"231": "Lena", "158": "Omar"}'
  - '{"Kofi": 87, "Grace": 106, "Sam": 322, "Nina": 288, "Uma": 74} -> {"288": "Nina", "322": "Sam", "87": "Kofi", "106": "Grace", "74": "Uma"}'
  - '{"Rosa": 231, "Kofi": 155, "Omar": 34, "Sam": 107, "Dev": 102} -> {"34": "Omar", "102": "Dev", "231": "Rosa", "155": "Kofi", "107": "Sam"}'
---
signature: Map<String, Integer> mergeKeepingHighest(Map<String, Integer> first, Map<String, Integer> second)
description: Merge two maps, keeping the higher value of a key that is in both.
reference: |
  static Map<String, Integer> mergeKeepingHighest(
          Map<String, Integer> first, Map<String, Integer> second) {
      Map<String, Integer> merged = new HashMap<>(first);
      second.forEach((key, value) -> merged.merge(key, value, Math::max));
      return merged;
  }
examples:
  - '{"ann": 5, "bob": 9}, {"ann": 8} -> {"ann": 8, "bob": 9}'
  - '{"a": 1}, {"b": 2} -> {"b": 2, "a": 1}'
  - '{"x": 10, "y": 3}, {"x": 4, "z": 6} -> {"x": 10, "y": 3, "z": 6}'
  - '{"tea": 2, "jam": 7}, {"tea": 3, "jam": 1} -> {"tea": 3, "jam": 7}'
checks:
  - '{}, {} -> {}'
  - '{}, {"k": -4} -> {"k": -4}'
  - '{"k": -2}, {"k": -6} -> {"k": -2}'
  - '{"yellow": 5, "orange": 7, "ice": 30, "bus": 49}, {"bread": 24, "orange": 53, "ice": 2} -> {"yellow": 5, "orange": 53, "bus": 49, "bread": 24, "ice": 30}'
  - '{"sky": 48, "bus": 15, "elm": 18}, {"bus": 31, "elm": 11} -> {"sky": 48, "bus": 31, "elm": 18}'
  - '{"violin": 33, "salt": 20, "rain": 2, "mountain": 21}, {"violin": 25, "river": 27} -> {"rain": 2, "violin": 33, "mountain": 21, "river": 27, "salt": 20}'
  - '{"elm": 21, "bridge": 31, "pencil": 13}, {"elm": 6, "bridge": 32, "pencil": 44} -> {"bridge": 32, "pencil": 44, "elm": 21}'
  - '{"salt": 20}, {"ice": 7} -> {"ice": 7, "salt": 20}'
  - '{"jacket": 51, "library": 10, "bus": -4, "ant": 16}, {"tiger": 55, "library": 58} -> {"jacket": 51, "bus": -4, "library": 58, "tiger": 55, "ant": 16}'
  - '{"bread": 20, "rain": 7}, {"bread": 41, "stone": 12, "rain": 32} -> {"rain": 32, "bread": 41, "stone": 12}'
  - '{"river": 56, "lamp": 11}, {"river": 17, "garden": 30, "oak": 36, "island": -3, "lamp": 38} -> {"oak": 36, "garden": 30, "lamp": 38, "river": 56, "island": -3}'
  - '{"island": 48, "cloud": 3, "window": 15}, {"window": 60, "island": 1} -> {"cloud": 3, "window": 60, "island": 48}'
  - '{"north": 19, "island": 25, "garden": 53}, {"island": 11, "garden": 26} -> {"garden": 53, "island": 25, "north": 19}'
  - '{"desk": 14, "bus": 52, "bridge": 6}, {"desk": 11, "bus": -5, "bridge": 12} -> {"bus": 52, "bridge": 12, "desk": 14}'
  - '{"garden": 51, "salt": 7, "elm": 8, "fox": 44}, {"stone": 21, "garden": 42, "elm": 24, "fox": 37, "salt": 28} -> {"garden": 51, "salt": 28, "fox": 44, "stone": 21, "elm": 24}'
  - '{"quiet": 10, "bridge": 45, "jacket": 55, "pencil": 60}, {"jacket": -3, "bridge": 57, "quiet": 46, "lamp": 12} -> {"jacket": 55, "lamp": 12, "quiet": 46, "bridge": 57, "pencil": 60}'
  - '{"island": 3, "violin": 46}, {"button": 26, "island": 27, "pencil": 34, "zebra": 6} -> {"zebra": 6, "button": 26, "violin": 46, "pencil": 34, "island": 27}'
  - '{"sky": 9, "rain": 54, "mountain": -4, "desk": 50}, {"mountain": 0, "river": 30, "desk": 18, "rain": 5} -> {"sky": 9, "rain": 54, "mountain": 0, "river": 30, "desk": 50}'
  - '{"garden": 40, "umbrella": 19, "stone": -5, "market": 9}, {"market": 20} -> {"market": 20, "garden": 40, "umbrella": 19, "stone": -5}'
  - '{"river": 27, "tiger": 11, "cloud": 35}, {"violin": 15, "jacket": 53, "tiger": 0, "cloud": 60} -> {"cloud": 60, "jacket": 53, "violin": 15, "river": 27, "tiger": 11}'
  - '{"zebra": -2, "jacket": 54, "quiet": 5}, {"desk": -1, "quiet": 7, "jacket": 35} -> {"zebra": -2, "jacket": 54, "quiet": 7, "desk": -1}'
  - '{"fox": 36, "elm": 56}, {"river": -3} -> {"fox": 36, "river": -3, "elm": 56}'
  - '{"quiet": -5, "rain": -1, "sky": 54, "ant": 56}, {"quiet": 23, "ant": 17} -> {"sky": 54, "rain": -1, "quiet": 23, "ant": 56}'
  - '{"tiger": 44, "cloud": 47, "rain": 44}, {"cloud": 21, "tiger": 60, "orange": 29} -> {"orange": 29, "cloud": 47, "rain": 44, "tiger": 60}'
  - '{"market": 3, "coffee": 28}, {"lamp": 36} -> {"market": 3, "lamp": 36, "coffee": 28}'
---
signature: String keyWithHighestValue(Map<String, Integer> scores)
description: Find the key whose value is the highest.
reference: |
  static String keyWithHighestValue(Map<String, Integer> scores) {
      return Collections.max(scores.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
examples:
  - '{"ann": 72, "bob": 91, "cy": 65} -> "bob"'
  - '{"red": 4, "blue": 2} -> "red"'
  - '{"x": 1, "y": 5, "z": 9} -> "z"'
  - '{"solo": 3} -> "solo"'
checks:
  - '{"a": -5, "b": -2, "c": -9} -> "b"'
  - '{"none": 0} -> "none"'
  - '{"Chloe": 125, "Hugo": 248, "Dev": 56, "Vera": 229} -> "Hugo"'
  - '{"Uma": 175, "Elena": 163, "Omar": 103, "Ines": 124, "Ben": 235, "Chloe": 153} -> "Ben"'
  - '{"Grace": 19, "Jun": 119, "Sam": 231, "Ada": 74, "Elena": 201} -> "Sam"'
  - '{"Omar": 258, "Ben": 136, "Marco": 197} -> "Omar"'
  - '{"Kofi": 9, "Jun": 31} -> "Jun"'
  - '{"Uma": 97, "Will": 264} -> "Will"'
  - '{"Rosa": 282, "Dev": 128, "Lena": 162, "Hugo": 201, "Elena": 101, "Chloe": 77} -> "Rosa"'
  - '{"Ben": 205, "Jun": 52, "Chloe": 233} -> "Chloe"'
  - '{"Quinn": 110, "Nina": 293} -> "Nina"'
  - '{"Yara": 168, "Grace": 137, "Marco": 48, "Rosa": 157, "Chloe": 43} -> "Yara"'
  - '{"Farid": 214, "Tariq": 217, "Dev": 158, "Lena": 32, "Ada": 85, "Nina": 291} -> "Nina"'
  - '{"Uma": 207, "Yara": 229, "Ada": 264, "Marco": 268} -> "Marco"'
  - '{"Ada": 39, "Farid": 160, "Hugo": 187, "Priya": 90, "Chloe": 215} -> "Chloe"'
  - '{"Ada": 9, "Lena": 223, "Elena": 48} -> "Lena"'
  - '{"Farid": 299, "Ines": 59, "Kofi": 120, "Yara": 36, "Lena": 275} -> "Farid"'
  - '{"Kofi": 201, "Yara": 15, "Omar": 259, "Jun": 9} -> "Omar"'
  - '{"Will": 76, "Chloe": 183, "Quinn": 85} -> "Chloe"'
  - '{"Ada": 58, "Zoe": 109, "Dev": 80, "Nina": 55} -> "Zoe"'
  - '{"Jun": 133, "Uma": 231, "Dev": 296} -> "Dev"'
  - '{"Hugo": 41, "Chloe": 0, "Sam": 284, "Omar": 54, "Uma": 79, "Ben": 219} -> "Sam"'
  - '{"Sam": 93, "Nina": 222, "Farid": 2, "Ines": 63, "Lena": 85} -> "Nina"'
  - '{"Elena": 226, "Rosa": 146} -> "Elena"'
  - '{"Elena": 225, "Kofi": 292, "Yara": 100, "Farid": 252, "Dev": 98, "Ada": 260} -> "Kofi"'
---
signature: Map<Character, List<String>> groupByFirstLetter(List<String> words)
description: Group words by their first letter.
reference: |
  static Map<Character, List<String>> groupByFirstLetter(List<String> words) {
      return words.stream().collect(Collectors.groupingBy(word -> word.charAt(0)));
  }
examples:
  - '["apple", "banana", "avocado"] -> {"a": ["apple", "avocado"], "b": ["banana"]}'
  - '["cat", "dog"] -> {"c": ["cat"], "d": ["dog"]}'
  - '["sun", "sea", "moon", "sky"] -> {"s": ["sun", "sea", "sky"], "m": ["moon"]}'
  - '["kiwi"] -> {"k": ["kiwi"]}'
checks:
  - '[] -> {}'
  - '["go", "go"] -> {"g": ["go", "go"]}'
  - '["rain", "maple", "ticket", "tiger", "bread", "ticket"] -> {"b": ["bread"], "r": ["rain"], "t": ["ticket", "tiger", "ticket"], "m": ["maple"]}'
  - '["rain", "maple"] -> {"r": ["rain"], "m": ["maple"]}'
  - '["ticket", "bus", "river", "ticket"] -> {"r": ["river"], "b": ["bus"], "t": ["ticket", "ticket"]}'
  - '["maple", "stone", "sky"] -> {"s": ["stone", "sky"], "m": ["maple"]}'
  - '["bridge", "bus", "market", "river"] -> {"r": ["river"], "b": ["bridge", "bus"], "m": ["market"]}'
  - '["bread", "bus", "bridge", "sky", "maple", "bread"] -> {"b": ["bread", "bus", "bridge", "bread"], "s": ["sky"], "m": ["maple"]}'
  - '["sky", "ticket"] -> {"s": ["sky"], "t": ["ticket"]}'
  - '["river", "salt", "bridge"] -> {"b": ["bridge"], "r": ["river"], "s": ["salt"]}'
  - '["bread", "button", "ticket", "market", "rain"] -> {"r": ["rain"], "b": ["bread", "button"], "t": ["ticket"], "m": ["market"]}'
  - '["stone", "ticket"] -> {"s": ["stone"], "t": ["ticket"]}'
  - '["bridge", "bridge", "bridge"] -> {"b": ["bridge", "bridge", "bridge"]}'
  - '["bus", "mountain", "bus", "salt", "rain"] -> {"r": ["rain"], "b": ["bus", "bus"], "s": ["salt"], "m": ["mountain"]}'
  - '["stone", "market", "salt"] -> {"s": ["stone", "salt"], "m": ["market"]}'
  - '["bus", "ticket"] -> {"b": ["bus"], "t": ["ticket"]}'
  - '["ticket", "market", "tiger", "button", "salt"] -> {"b": ["button"], "s": ["salt"], "t": ["ticket", "tiger"], "m": ["market"]}'
  - '["stone", "maple"] -> {"s": ["stone"], "m": ["maple"]}'
  - '["ticket", "sky", "maple", "mountain", "bread", "sky"] -> {"b": ["bread"], "s": ["sky", "sky"], "t": ["ticket"], "m": ["maple", "mountain"]}'
  - '["ticket", "button", "maple"] -> {"b": ["button"], "t": ["ticket"], "m": ["maple"]}'
  - '["tiger", "bread"] -> {"b": ["bread"], "t": ["tiger"]}'
  - '["rain", "button", "button"] -> {"b": ["button", "button"], "r": ["rain"]}'
  - '["bridge", "maple"] -> {"b": ["bridge"], "m": ["maple"]}'
  - '["stone", "bread", "tiger", "market", "market", "button"] -> {"b": ["bread", "button"], "s": ["stone"], "t": ["tiger"], "m": ["market", "market"]}'
  - '["salt", "ticket", "button", "maple", "bread"] -> {"b": ["button", "bread"], "s": ["salt"], "t": ["ticket"], "m": ["maple"]}'
---
signature: Set<String> keysWithValue(Map<String, String> map, String value)
description: Find all the keys that have a given value.
reference: |
  static Set<String> keysWithValue(Map<String, String> map, String value) {
      return map.keySet()
              .stream()
              .filter(key -> map.get(key).equals(value))
              .collect(Collectors.toSet());
  }
examples:
  - '{"ann": "admin", "bob": "user", "cy": "admin"}, "admin" -> ["ann", "cy"]'
  - '{"a": "x", "b": "y"}, "y" -> ["b"]'
  - '{"fr": "euro", "uk": "pound"}, "yen" -> []'
  - '{"t1": "done", "t2": "open", "t3": "open"}, "open" -> ["t2", "t3"]'
checks:
  - '{}, "x" -> []'
  - '{"a": "b", "b": "a"}, "a" -> ["b"]'
  - '{"p": "users", "q": "user"}, "user" -> ["q"]'
  - '{"Lena": "salt", "Quinn": "salt", "Uma": "stone", "Grace": "stone", "Chloe": "salt"}, "stone" -> ["Grace", "Uma"]'
  - '{"Grace": "market", "Dev": "kite", "Quinn": "market", "Priya": "jacket", "Zoe": "market"}, "kite" -> ["Dev"]'
  - '{"Omar": "bus", "Quinn": "jacket"}, "jacket" -> ["Quinn"]'
  - '{"Elena": "umbrella", "Nina": "cloud", "Quinn": "umbrella", "Tariq": "maple"}, "maple" -> ["Tariq"]'
  - '{"Lena": "kite", "Ada": "kite", "Tariq": "kite", "Omar": "kite"}, "umbrella" -> []'
  - '{"Nina": "ticket", "Kofi": "ticket", "Farid": "ticket", "Ada": "lamp", "Ines": "ticket"}, "river" -> []'
  - '{"Jun": "kite", "Rosa": "jacket"}, "kite" -> ["Jun"]'
  - '{"Tariq": "oak", "Ada": "oak", "Elena": "garden"}, "engine" -> []'
  - '{"Nina": "engine", "Dev": "umbrella", "Rosa": "sky"}, "engine" -> ["Nina"]'
  - '{"Rosa": "library", "Quinn": "library", "Sam": "library", "Dev": "library"}, "library" -> ["Dev", "Quinn", "Rosa", "Sam"]'
  - '{"Farid": "salt", "Ada": "umbrella", "Dev": "salt", "Ines": "maple"}, "salt" -> ["Dev", "Farid"]'
  - '{"Rosa": "library", "Ines": "stone", "Grace": "stone", "Ada": "engine", "Chloe": "library", "Jun": "stone"}, "engine" -> ["Ada"]'
  - '{"Chloe": "orange", "Ada": "orange"}, "orange" -> ["Ada", "Chloe"]'
  - '{"Rosa": "ant", "Tariq": "ant"}, "kite" -> []'
  - '{"Yara": "harbour", "Nina": "harbour"}, "harbour" -> ["Nina", "Yara"]'
  - '{"Elena": "button", "Marco": "button", "Ben": "umbrella", "Dev": "button", "Priya": "umbrella"}, "button" -> ["Dev", "Elena", "Marco"]'
  - '{"Zoe": "go", "Hugo": "window", "Tariq": "go", "Elena": "go"}, "window" -> ["Hugo"]'
  - '{"Nina": "bridge", "Grace": "ticket", "Sam": "ticket"}, "ice" -> []'
  - '{"Yara": "harbour", "Ines": "violin", "Dev": "violin", "Ada": "harbour", "Rosa": "cloud"}, "cloud" -> ["Rosa"]'
  - '{"Marco": "bridge", "Chloe": "button", "Ben": "button", "Nina": "north"}, "bridge" -> ["Marco"]'
  - '{"Kofi": "bus", "Chloe": "bus", "Elena": "orange", "Vera": "bus", "Rosa": "button", "Sam": "button"}, "orange" -> ["Elena"]'
  - '{"Nina": "engine", "Vera": "garden", "Sam": "garden"}, "engine" -> ["Nina"]'
---
signature: Map<String, Integer> countByDomain(List<String> emails)
description: Count email addresses by their domain.
reference: |
  static Map<String, Integer> countByDomain(List<String> emails) {
      Map<String, Integer> counts = new HashMap<>();
      for (String email : emails) {
          counts.merge(email.substring(email.indexOf('@') + 1), 1, Integer::sum);
      }
      return counts;
  }
examples:
  - '["ann@example.com", "bob@example.org", "cy@example.com"] -> {"example.org": 1, "example.com": 2}'
  - '["me@shop.test"] -> {"shop.test": 1}'
  - '["a@x.test", "b@x.test", "c@x.test"] -> {"x.test": 3}'
  - '["joe@mail.test", "sue@work.test"] -> {"work.test": 1, "mail.test": 1}'
checks:
  - '[] -> {}'
  - '["a@b.test", "a@b.test"] -> {"b.test": 2}'
  - '["farid.priya@example.net", "lena.rosa@example.net", "ines@uni.test", "quinn@eu.corp.test", "will.jun@uni.test"] -> {"uni.test": 2, "eu.corp.test": 1, "example.net": 2}'
  - '["vera@example.net", "kofi.nina@eu.corp.test"] -> {"eu.corp.test": 1, "example.net": 1}'
  - '["priya.vera@uni.test", "yara.ben@uni.test"] -> {"uni.test": 2}'
  - '["ines@uni.test", "lena.rosa@uni.test", "priya@example.net", "vera@uni.test"] -> {"uni.test": 3, "example.net": 1}'
  - '["quinn@eu.corp.test", "farid@uni.test", "omar.farid@eu.corp.test", "ben.hugo@uni.test", "hugo@example.net"] -> {"uni.test": 2, "eu.corp.test": 2, "example.net": 1}'
  - '["ines.nina@eu.corp.test"] -> {"eu.corp.test": 1}'
  - '["grace.lena@uni.test", "sam.dev@uni.test", "ines.quinn@example.net", "tariq.chloe@eu.corp.test"] -> {"uni.test": 2, "eu.corp.test": 1, "example.net": 1}'
  - '["vera.jun@example.net", "elena.tariq@example.net", "quinn@example.net", "omar@eu.corp.test"] -> {"eu.corp.test": 1, "example.net": 3}'
  - '["dev@example.net", "marco.uma@example.net", "dev.ada@example.net", "hugo.omar@eu.corp.test"] -> {"eu.corp.test": 1, "example.net": 3}'
  - '["kofi.sam@uni.test", "sam@uni.test"] -> {"uni.test": 2}'
  - '["ada@example.net", "will.ben@eu.corp.test", "ines.quinn@uni.test"] -> {"uni.test": 1, "eu.corp.test": 1, "example.net": 1}'
  - '["nina.omar@uni.test", "quinn.ada@uni.test"] -> {"uni.test": 2}'
  - '["hugo@eu.corp.test", "hugo@eu.corp.test", "marco@uni.test"] -> {"uni.test": 1, "eu.corp.test": 2}'
  - '["will@example.net", "hugo.marco@uni.test"] -> {"uni.test": 1, "example.net": 1}'
  - '["will@example.net", "tariq.yara@uni.test", "sam@uni.test", "tariq@example.net"] -> {"uni.test": 2, "example.net": 2}'
  - '["nina@uni.test", "chloe.grace@uni.test", "farid@example.net"] -> {"uni.test": 2, "example.net": 1}'
  - '["chloe.yara@example.net"] -> {"example.net": 1}'
  - '["lena@eu.corp.test", "chloe.yara@eu.corp.test", "chloe.uma@uni.test", "grace@example.net"] -> {"uni.test": 1, "eu.corp.test": 2, "example.net": 1}'
  - '["jun.grace@example.net", "vera.will@example.net", "sam.chloe@uni.test"] -> {"uni.test": 1, "example.net": 2}'
  - '["hugo@eu.corp.test", "grace@uni.test", "uma.dev@eu.corp.test", "tariq@uni.test"] -> {"uni.test": 2, "eu.corp.test": 2}'
  - '["vera@eu.corp.test", "dev.kofi@eu.corp.test", "grace@uni.test", "hugo@example.net", "will.farid@eu.corp.test"] -> {"uni.test": 1, "eu.corp.test": 3, "example.net": 1}'
  - '["vera.uma@eu.corp.test", "marco@example.net"] -> {"eu.corp.test": 1, "example.net": 1}'
  - '["lena.uma@eu.corp.test", "vera@eu.corp.test", "vera@example.net", "marco@example.net"] -> {"eu.corp.test": 2, "example.net": 2}'
---
signature: void addToGroup(Map<String, List<String>> groups, String key, String value)
description: Add a value to a key's list, making the list if there is none.
reference: |
  static void addToGroup(Map<String, List<String>> groups, String key, String value) {
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(value);
  }
examples:
  - '{"fruit": ["apple"]}, "fruit", "pear" -> {"fruit": ["apple", "pear"]}'
  - '{"fruit": ["apple"]}, "veg", "leek" -> {"fruit": ["apple"], "veg": ["leek"]}'
  - '{}, "a", "x" -> {"a": ["x"]}'
  - '{"dev": ["ann", "bob"], "ops": ["cy"]}, "dev", "dee" -> {"dev": ["ann", "bob", "dee"], "ops": ["cy"]}'
checks:
  - '{"k": []}, "k", "v" -> {"k": ["v"]}'
  - '{"zebra": ["Vera"], "quiet": ["Ada", "Omar"], "island": ["Farid", "Tariq"]}, "yellow", "Farid" -> {"zebra": ["Vera"], "quiet": ["Ada", "Omar"], "island": ["Farid", "Tariq"], "yellow": ["Farid"]}'
  - '{"umbrella": ["Quinn"], "engine": ["Quinn", "Yara", "Will"]}, "umbrella", "Elena" -> {"umbrella": ["Quinn", "Elena"], "engine": ["Quinn", "Yara", "Will"]}'
  - '{"salt": ["Hugo", "Vera"], "coffee": ["Chloe", "Will", "Ines"], "ticket": ["Nina", "Uma", "Ines"]}, "cloud", "Elena" -> {"salt": ["Hugo", "Vera"], "coffee": ["Chloe", "Will", "Ines"], "ticket": ["Nina", "Uma", "Ines"], "cloud": ["Elena"]}'
  - '{"bridge": ["Ada", "Chloe", "Tariq"], "island": ["Kofi", "Quinn", "Farid"], "yellow": ["Ada"]}, "bridge", "Marco" -> {"bridge": ["Ada", "Chloe", "Tariq", "Marco"], "island": ["Kofi", "Quinn", "Farid"], "yellow": ["Ada"]}'
  - '{"river": ["Priya", "Quinn"], "button": ["Zoe", "Marco"], "orange": ["Sam", "Grace", "Will"]}, "zebra", "Kofi" -> {"river": ["Priya", "Quinn"], "button": ["Zoe", "Marco"], "orange": ["Sam", "Grace", "Will"], "zebra": ["Kofi"]}'
  - '{"mountain": ["Ines", "Marco", "Grace"]}, "north", "Vera" -> {"mountain": ["Ines", "Marco", "Grace"], "north": ["Vera"]}'
  - '{"umbrella": ["Dev", "Priya", "Farid"]}, "umbrella", "Grace" -> {"umbrella": ["Dev", "Priya", "Farid", "Grace"]}'
  - '{"salt": ["Jun", "Chloe", "Ada"]}, "salt", "Zoe" -> {"salt": ["Jun", "Chloe", "Ada", "Zoe"]}'
  - '{"orange": ["Uma"], "fox": ["Ben", "Rosa", "Dev"], "window": ["Tariq", "Priya", "Grace"]}, "bus", "Will" -> {"orange": ["Uma"], "fox": ["Ben", "Rosa", "Dev"], "window": ["Tariq", "Priya", "Grace"], "bus": ["Will"]}'
  - '{"window": ["Elena"], "jacket": ["Will", "Yara", "Uma"], "market": ["Ines", "Farid"]}, "market", "Uma" -> {"window": ["Elena"], "jacket": ["Will", "Yara", "Uma"], "market": ["Ines", "Farid", "Uma"]}'
  - '{"stone": ["Zoe"], "bread": ["Quinn", "Marco"], "zebra": ["Farid"]}, "stone", "Kofi" -> {"stone": ["Zoe", "Kofi"], "bread": ["Quinn", "Marco"], "zebra": ["Farid"]}'
  - '{"go": ["Vera"]}, "go", "Rosa" -> {"go": ["Vera", "Rosa"]}'
  - '{"go": ["Sam"], "elm": ["Dev", "Nina", "Jun"]}, "island", "Nina" -> {"go": ["Sam"], "elm": ["Dev", "Nina", "Jun"], "island": ["Nina"]}'
  - '{"tiger": ["Tariq"]}, "orange", "Sam" -> {"tiger": ["Tariq"], "orange": ["Sam"]}'
  - '{"desk": ["Grace", "Will", "Chloe"], "harbour": ["Ada", "Marco", "Farid"]}, "desk", "Elena" -> {"desk": ["Grace", "Will", "Chloe", "Elena"], "harbour": ["Ada", "Marco", "Farid"]}'
  - '{"salt": ["Vera", "Will", "Sam"], "orange": ["Tariq"]}, "orange", "Marco" -> {"salt": ["Vera", "Will", "Sam"], "orange": ["Tariq", "Marco"]}'
  - '{"fox": ["Rosa", "Sam"], "sky": ["Kofi"]}, "sky", "Lena" -> {"fox": ["Rosa", "Sam"], "sky": ["Kofi", "Lena"]}'
  - '{"window": ["Ada", "Rosa"], "desk": ["Quinn", "Priya"], "fox": ["Ines", "Tariq", "Zoe"]}, "fox", "Rosa" -> {"window": ["Ada", "Rosa"], "desk": ["Quinn", "Priya"], "fox": ["Ines", "Tariq", "Zoe", "Rosa"]}'
  - '{"salt": ["Farid", "Uma"]}, "salt", "Tariq" -> {"salt": ["Farid", "Uma", "Tariq"]}'
  - '{"sky": ["Hugo", "Yara"]}, "sky", "Tariq" -> {"sky": ["Hugo", "Yara", "Tariq"]}'
  - '{"bread": ["Quinn", "Chloe"]}, "bread", "Lena" -> {"bread": ["Quinn", "Chloe", "Lena"]}'
  - '{"ticket": ["Rosa"]}, "ticket", "Farid" -> {"ticket": ["Rosa", "Farid"]}'
  - '{"orange": ["Marco"]}, "orange", "Sam" -> {"orange": ["Marco", "Sam"]}'
  - '{"garden": ["Sam", "Lena"]}, "stone", "Yara" -> {"garden": ["Sam", "Lena"], "stone": ["Yara"]}'
---
signature: Map<String, List<String>> namesByTeam(List<String[]> rows)
description: Group rows of a name and a team into the names of each team.
reference: |
  static Map<String, List<String>> namesByTeam(List<String[]> rows) {
      return rows.stream().collect(Collectors.groupingBy(
              row -> row[1], Collectors.mapping(row -> row[0], Collectors.toList())));
  }
examples:
  - '[["Sue", "dev"], ["Bob", "ops"], ["Cy", "dev"]] -> {"ops": ["Bob"], "dev": ["Sue", "Cy"]}'
  - '[["Dee", "hr"]] -> {"hr": ["Dee"]}'
  - '[["Al", "qa"], ["Jo", "qa"]] -> {"qa": ["Al", "Jo"]}'
  - '[["Max", "sales"], ["Eve", "legal"]] -> {"legal": ["Eve"], "sales": ["Max"]}'
checks:
  - '[] -> {}'
  - '[["Kofi", "data"], ["Zoe", "web"], ["Uma", "web"], ["Jun", "data"], ["Rosa", "support"]] -> {"data": ["Kofi", "Jun"], "web": ["Zoe", "Uma"], "support": ["Rosa"]}'
  - '[["Dev", "web"], ["Sam", "data"], ["Ben", "data"], ["Farid", "web"]] -> {"data": ["Sam", "Ben"], "web": ["Dev", "Farid"]}'
  - '[["Sam", "support"], ["Hugo", "web"], ["Uma", "data"], ["Yara", "data"], ["Grace", "data"]] -> {"data": ["Uma", "Yara", "Grace"], "web": ["Hugo"], "support": ["Sam"]}'
  - '[["Kofi", "support"], ["Nina", "support"], ["Ines", "data"], ["Grace", "data"]] -> {"data": ["Ines", "Grace"], "support": ["Kofi", "Nina"]}'
  - '[["Farid", "support"], ["Rosa", "data"], ["Chloe", "support"], ["Omar", "support"]] -> {"data": ["Rosa"], "support": ["Farid", "Chloe", "Omar"]}'
  - '[["Dev", "data"], ["Priya", "web"], ["Ben", "web"], ["Rosa", "data"], ["Farid", "support"]] -> {"data": ["Dev", "Rosa"], "web": ["Priya", "Ben"], "support": ["Farid"]}'
  - '[["Ada", "web"], ["Hugo", "data"], ["Farid", "data"]] -> {"data": ["Hugo", "Farid"], "web": ["Ada"]}'
  - '[["Nina", "support"], ["Chloe", "web"], ["Kofi", "web"]] -> {"web": ["Chloe", "Kofi"], "support": ["Nina"]}'
  - '[["Vera", "data"], ["Dev", "support"], ["Ines", "support"], ["Uma", "data"], ["Nina", "web"]] -> {"data": ["Vera", "Uma"], "web": ["Nina"], "support": ["Dev", "Ines"]}'
  - '[["Ada", "data"], ["Nina", "data"]] -> {"data": ["Ada", "Nina"]}'
  - '[["Uma", "support"], ["Priya", "support"], ["Ines", "data"], ["Will", "web"]] -> {"data": ["Ines"], "web": ["Will"], "support": ["Uma", "Priya"]}'
  - '[["Marco", "support"], ["Priya", "support"]] -> {"support": ["Marco", "Priya"]}'
  - '[["Quinn", "support"], ["Rosa", "support"], ["Priya", "data"], ["Zoe", "support"], ["Hugo", "data"]] -> {"data": ["Priya", "Hugo"], "support": ["Quinn", "Rosa", "Zoe"]}'
  - '[["Omar", "data"], ["Chloe", "web"], ["Dev", "support"]] -> {"data": ["Omar"], "web": ["Chloe"], "support": ["Dev"]}'
  - '[["Sam", "web"], ["Hugo", "data"]] -> {"data": ["Hugo"], "web": ["Sam"]}'
  - '[["Ines", "web"], ["Rosa", "support"], ["Elena", "web"], ["Grace", "data"]] -> {"data": ["Grace"], "web": ["Ines", "Elena"], "support": ["Rosa"]}'
  - '[["Vera", "support"], ["Quinn", "web"], ["Ben", "data"], ["Marco", "data"], ["Yara", "data"]] -> {"data": ["Ben", "Marco", "Yara"], "web": ["Quinn"], "support": ["Vera"]}'
  - '[["Dev", "support"], ["Yara", "web"], ["Chloe", "web"], ["Farid", "support"], ["Elena", "data"]] -> {"data": ["Elena"], "web": ["Yara", "Chloe"], "support": ["Dev", "Farid"]}'
  - '[["Sam", "web"], ["Omar", "data"]] -> {"data": ["Omar"], "web": ["Sam"]}'
  - '[["Elena", "data"], ["Yara", "data"]] -> {"data": ["Elena", "Yara"]}'
  - '[["Tariq", "support"], ["Farid", "data"]] -> {"data": ["Farid"], "support": ["Tariq"]}'
  - '[["Dev", "data"], ["Ada", "support"], ["Ben", "web"]] -> {"data": ["Dev"], "web": ["Ben"], "support": ["Ada"]}'
  - '[["Marco", "web"], ["Farid", "support"], ["Grace", "support"], ["Yara", "web"], ["Vera", "support"]] -> {"web": ["Marco", "Yara"], "support": ["Farid", "Grace", "Vera"]}'
  - '[["Elena", "data"], ["Lena", "data"], ["Zoe", "data"], ["Rosa", "data"]] -> {"data": ["Elena", "Lena", "Zoe", "Rosa"]}'
---
signature: String toQueryString(TreeMap<String, String> parameters)
description: Join a sorted map's entries into a URL's query.
reference: |
  static String toQueryString(TreeMap<String, String> parameters) {
      return parameters.entrySet().stream()
              .map(entry -> entry.getKey() + "=" + entry.getValue())
              .collect(Collectors.joining("&"));
  }
examples:
  - '{"page": "2", "size": "20"} -> "page=2&size=20"'
  - '{"q": "java"} -> "q=java"'
  - '{"a": "1", "b": "2", "c": "3"} -> "a=1&b=2&c=3"'
  - '{"lang": "en", "user": "bob"} -> "lang=en&user=bob"'
checks:
  - '{} -> ""'
  - '{"island": "11"} -> "island=11"'
  - '{"coffee": "desk", "jacket": "19", "lamp": "31", "sky": "ticket", "zebra": "lamp"} -> "coffee=desk&jacket=19&lamp=31&sky=ticket&zebra=lamp"'
  - '{"bread": "77", "oak": "tiger", "sky": "yellow"} -> "bread=77&oak=tiger&sky=yellow"'
  - '{"desk": "mountain", "garden": "85", "mountain": "12", "sky": "cloud", "tiger": "65"} -> "desk=mountain&garden=85&mountain=12&sky=cloud&tiger=65"'
  - '{"salt": "17"} -> "salt=17"'
  - '{"engine": "bread", "maple": "80", "quiet": "66"} -> "engine=bread&maple=80&quiet=66"'
  - '{"button": "92", "harbour": "lamp", "sky": "ice"} -> "button=92&harbour=lamp&sky=ice"'
  - '{"bridge": "41", "desk": "elm", "harbour": "river", "tiger": "90"} -> "bridge=41&desk=elm&harbour=river&tiger=90"'
  - '{"cloud": "53", "coffee": "yellow", "desk": "95"} -> "cloud=53&coffee=yellow&desk=95"'
  - '{"market": "north"} -> "market=north"'
  - '{"fox": "64", "garden": "ice", "market": "jacket", "ticket": "market", "zebra": "3"} -> "fox=64&garden=ice&market=jacket&ticket=market&zebra=3"'
  - '{"ant": "bread", "elm": "31", "ice": "4", "window": "21", "zebra": "tiger"} -> "ant=bread&elm=31&ice=4&window=21&zebra=tiger"'
  - '{"bread": "go", "elm": "library", "engine": "kite", "market": "desk", "sky": "umbrella"} -> "bread=go&elm=library&engine=kite&market=desk&sky=umbrella"'
  - '{"button": "49", "desk": "60", "engine": "34", "quiet": "button"} -> "button=49&desk=60&engine=34&quiet=button"'
  - '{"ant": "zebra", "kite": "cloud"} -> "ant=zebra&kite=cloud"'
  - '{"elm": "7", "engine": "29", "river": "sky"} -> "elm=7&engine=29&river=sky"'
  - '{"library": "81", "quiet": "82", "river": "violin", "ticket": "64"} -> "library=81&quiet=82&river=violin&ticket=64"'
  - '{"elm": "71", "go": "34", "pencil": "11", "violin": "bus"} -> "elm=71&go=34&pencil=11&violin=bus"'
  - '{"fox": "cloud", "north": "ant", "pencil": "elm", "zebra": "bread"} -> "fox=cloud&north=ant&pencil=elm&zebra=bread"'
  - '{"engine": "salt", "island": "19", "market": "15", "north": "20"} -> "engine=salt&island=19&market=15&north=20"'
  - '{"island": "29", "jacket": "button"} -> "island=29&jacket=button"'
  - '{"mountain": "7", "yellow": "go"} -> "mountain=7&yellow=go"'
  - '{"island": "82", "jacket": "53", "pencil": "bridge"} -> "island=82&jacket=53&pencil=bridge"'
  - '{"ant": "86", "cloud": "71", "coffee": "29", "library": "mountain", "violin": "ant"} -> "ant=86&cloud=71&coffee=29&library=mountain&violin=ant"'
---
signature: String bracketFor(TreeMap<Integer, String> lowerBounds, int value)
description: Look up the range that a value falls in.
reference: |
  static String bracketFor(TreeMap<Integer, String> lowerBounds, int value) {
      return lowerBounds.floorEntry(value).getValue();
  }
examples:
  - '{"0": "F", "60": "D", "70": "C", "80": "B", "90": "A"}, 85 -> "B"'
  - '{"0": "F", "60": "D", "70": "C", "80": "B", "90": "A"}, 42 -> "F"'
  - '{"0": "F", "60": "D", "70": "C", "80": "B", "90": "A"}, 70 -> "C"'
  - '{"0": "child", "18": "adult", "65": "senior"}, 30 -> "adult"'
  - '{"0": "small", "10": "large"}, 99 -> "large"'
checks:
  - '{"0": "F", "60": "D", "70": "C", "80": "B", "90": "A"}, 0 -> "F"'
  - '{"0": "F", "60": "D", "70": "C", "80": "B", "90": "A"}, 89 -> "B"'
  - '{"0": "jacket", "24": "orange", "69": "harbour"}, 82 -> "harbour"'
  - '{"0": "yellow", "57": "button", "92": "river"}, 91 -> "button"'
  - '{"0": "fox", "27": "jacket", "60": "sky", "64": "cloud"}, 104 -> "cloud"'
  - '{"0": "harbour", "41": "ant"}, 176 -> "ant"'
  - '{"0": "bus", "34": "ant", "195": "bread"}, 34 -> "ant"'
  - '{"0": "ant", "8": "maple", "137": "library", "154": "oak"}, 154 -> "oak"'
  - '{"0": "lamp", "44": "north", "59": "orange"}, 43 -> "lamp"'
  - '{"0": "kite", "61": "garden", "155": "stone", "177": "umbrella", "181": "harbour"}, 177 -> "umbrella"'
  - '{"0": "pencil", "77": "violin", "120": "bread", "153": "sky"}, 177 -> "sky"'
  - '{"0": "ant", "68": "desk", "85": "jacket", "119": "violin", "191": "river"}, 108 -> "jacket"'
  - '{"0": "yellow", "38": "river", "154": "market", "170": "kite", "193": "sky"}, 169 -> "market"'
  - '{"0": "bus", "16": "go", "27": "orange", "80": "button"}, 69 -> "orange"'
  - '{"0": "lamp", "7": "salt", "41": "ice", "59": "market", "60": "ticket"}, 236 -> "ticket"'
  - '{"0": "engine", "61": "mountain", "77": "cloud", "94": "zebra", "185": "river"}, 184 -> "zebra"'
  - '{"0": "elm", "131": "mountain"}, 74 -> "elm"'
  - '{"0": "garden", "45": "market", "116": "lamp"}, 14 -> "garden"'
  - '{"0": "sky", "67": "button"}, 92 -> "button"'
  - '{"0": "rain", "112": "pencil", "121": "fox"}, 0 -> "rain"'
  - '{"0": "zebra", "79": "pencil"}, 78 -> "zebra"'
  - '{"0": "garden", "196": "fox"}, 116 -> "garden"'
  - '{"0": "bus", "56": "ice", "118": "jacket"}, 198 -> "jacket"'
  - '{"0": "maple", "3": "rain", "27": "pencil", "90": "north", "179": "quiet"}, 102 -> "north"'
  - '{"0": "window", "116": "harbour", "122": "island", "161": "rain", "189": "stone"}, 237 -> "stone"'
