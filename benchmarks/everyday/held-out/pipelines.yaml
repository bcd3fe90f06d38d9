signature: String joinQuoted(List<String> values)
description: Join values with commas, each in single quotes.
reference: |
  static String joinQuoted(List<String> values) {
      return values.stream().map(value -> "'" + value + "'").collect(Collectors.joining(", "));
  }
examples:
  - '["a", "b", "c"] -> "''a'', ''b'', ''c''"'
  - '["red", "green"] -> "''red'', ''green''"'
  - '["one"] -> "''one''"'
  - '["NY", "LA", "SF", "DC"] -> "''NY'', ''LA'', ''SF'', ''DC''"'
checks:
  - '["x", "x"] -> "''x'', ''x''"'
  - '["two words", "more"] -> "''two words'', ''more''"'
  - '["a, b", "c"] -> "''a, b'', ''c''"'
  - '["north", "river", "window", "garden", "harbour", "button"] -> "''north'', ''river'', ''window'', ''garden'', ''harbour'', ''button''"'
  - '["harbour", "stone", "go", "ticket", "umbrella", "ice"] -> "''harbour'', ''stone'', ''go'', ''ticket'', ''umbrella'', ''ice''"'
  - '["ant", "rain", "garden"] -> "''ant'', ''rain'', ''garden''"'
  - '["garden"] -> "''garden''"'
  - '["violin"] -> "''violin''"'
  - '["sky", "river", "harbour", "button", "zebra"] -> "''sky'', ''river'', ''harbour'', ''button'', ''zebra''"'
  - '["engine"] -> "''engine''"'
  - '["yellow", "desk"] -> "''yellow'', ''desk''"'
  - '["jacket", "salt", "tiger", "lamp"] -> "''jacket'', ''salt'', ''tiger'', ''lamp''"'
  - '["jacket", "ice", "tiger", "bus"] -> "''jacket'', ''ice'', ''tiger'', ''bus''"'
  - '["zebra", "fox", "rain", "quiet"] -> "''zebra'', ''fox'', ''rain'', ''quiet''"'
  - '["kite"] -> "''kite''"'
  - '["window", "harbour", "island", "umbrella"] -> "''window'', ''harbour'', ''island'', ''umbrella''"'
  - '["violin", "market"] -> "''violin'', ''market''"'
  - '["desk", "ticket", "pencil"] -> "''desk'', ''ticket'', ''pencil''"'
  - '["elm", "button", "garden"] -> "''elm'', ''button'', ''garden''"'
  - '["go", "window", "zebra", "coffee", "harbour", "lamp"] -> "''go'', ''window'', ''zebra'', ''coffee'', ''harbour'', ''lamp''"'
  - '["stone", "zebra", "quiet", "ice"] -> "''stone'', ''zebra'', ''quiet'', ''ice''"'
  - '["button", "kite", "sky"] -> "''button'', ''kite'', ''sky''"'
  - '["yellow"] -> "''yellow''"'
  - '["elm", "river", "harbour", "button", "kite", "ice"] -> "''elm'', ''river'', ''harbour'', ''button'', ''kite'', ''ice''"'
  - '["bread", "pencil", "orange"] -> "''bread'', ''pencil'', ''orange''"'
---
signature: List<String> page(List<String> items, int pageNumber, int pageSize)
description: Get one page of a list, counting pages from one.
reference: |
  static List<String> page(List<String> items, int pageNumber, int pageSize) {
      return items.stream().skip((pageNumber - 1L) * pageSize).limit(pageSize).toList();
  }
examples:
  - '["a", "b", "c", "d", "e"], 1, 2 -> ["a", "b"]'
  - '["a", "b", "c", "d", "e"], 2, 2 -> ["c", "d"]'
  - '["a", "b", "c", "d", "e"], 3, 2 -> ["e"]'
  - '["p", "q", "r", "s", "t", "u", "v"], 2, 3 -> ["s", "t", "u"]'
  - '["x", "y"], 4, 5 -> []'
checks:
  - '[], 1, 10 -> []'
  - '["a", "b", "c", "d"], 3, 2 -> []'
  - '["a", "b", "c"], 1, 10 -> ["a", "b", "c"]'
  - '["garden", "orange", "quiet", "sky", "violin"], 1, 4 -> ["garden", "orange", "quiet", "sky"]'
  - '["mountain", "bus", "lamp", "salt", "tiger", "zebra", "fox", "umbrella"], 1, 3 -> ["mountain", "bus", "lamp"]'
  - '["kite", "jacket", "library", "umbrella", "coffee"], 2, 3 -> ["umbrella", "coffee"]'
  - '["umbrella", "jacket", "violin", "window", "rain", "harbour", "cloud"], 1, 2 -> ["umbrella", "jacket"]'
  - '["harbour", "garden", "desk", "ticket", "button", "quiet"], 4, 1 -> ["ticket"]'
  - '["engine", "salt", "bridge", "cloud"], 2, 2 -> ["bridge", "cloud"]'
  - '["fox", "violin", "river", "cloud", "quiet", "orange", "library", "oak", "garden"], 3, 3 -> ["library", "oak", "garden"]'
  - '["bridge", "market", "library", "harbour", "ant", "umbrella", "violin", "go", "zebra"], 3, 1 -> ["library"]'
  - '["pencil", "harbour", "ice", "kite", "mountain", "maple", "desk"], 1, 3 -> ["pencil", "harbour", "ice"]'
  - '["garden", "yellow", "zebra", "window", "orange", "cloud", "mountain", "kite"], 3, 2 -> ["orange", "cloud"]'
  - '["bread", "maple", "north", "library"], 3, 1 -> ["north"]'
  - '["market", "elm", "kite", "sky", "go"], 3, 1 -> ["kite"]'
  - '["lamp", "bread", "bus", "violin", "sky"], 1, 3 -> ["lamp", "bread", "bus"]'
  - '["cloud", "pencil", "quiet", "kite", "ticket", "bread", "coffee", "garden"], 4, 2 -> ["coffee", "garden"]'
  - '["ticket", "pencil", "salt", "oak", "window"], 2, 4 -> ["window"]'
  - '["desk", "bus", "stone", "zebra"], 2, 3 -> ["zebra"]'
  - '["violin", "elm", "quiet", "kite", "engine", "north", "ice", "orange"], 4, 1 -> ["kite"]'
  - '["river", "north", "fox", "ant", "quiet", "umbrella", "rain"], 2, 3 -> ["ant", "quiet", "umbrella"]'
  - '["mountain", "ant", "bread", "lamp", "north", "umbrella"], 2, 4 -> ["north", "umbrella"]'
  - '["umbrella", "salt", "stone", "oak", "orange", "ticket", "window", "river", "button"], 4, 2 -> ["window", "river"]'
  - '["cloud", "bread", "island", "pencil"], 1, 4 -> ["cloud", "bread", "island", "pencil"]'
  - '["stone", "island", "rain", "sky", "harbour", "zebra"], 1, 2 -> ["stone", "island"]'
---
signature: double averageWordLength(List<String> words)
description: Average the lengths of some words.
reference: |
  static double averageWordLength(List<String> words) {
      return words.stream().mapToInt(String::length).average().orElse(0);
  }
examples:
  - '["a", "abc"] -> 2.0'
  - '["hello", "to", "you", "all"] -> 3.25'
  - '["java"] -> 4.0'
  - '["hi", "there"] -> 3.5'
checks:
  - '["go", "go", "stop"] -> 2.666667'
  - '["", "ab"] -> 1.0'
  - '["salt", "engine", "kite"] -> 4.666667'
  - '["mountain", "go"] -> 5.0'
  - '["ant", "library", "orange", "violin", "fox", "pencil", "garden"] -> 5.285714'
  - '["north", "umbrella", "window", "lamp", "go", "river"] -> 5.0'
  - '["go", "sky", "desk", "river"] -> 3.5'
  - '["sky", "island", "harbour", "quiet", "violin"] -> 5.4'
  - '["umbrella", "engine", "tiger"] -> 6.333333'
  - '["lamp", "bridge", "kite", "orange"] -> 5.0'
  - '["button", "ticket", "cloud", "bread", "north", "tiger"] -> 5.333333'
  - '["button", "jacket", "island", "rain", "garden", "river"] -> 5.5'
  - '["window", "island", "salt", "market"] -> 5.5'
  - '["bridge", "pencil", "sky", "coffee", "bus", "ant"] -> 4.5'
  - '["salt", "market", "oak", "violin"] -> 4.75'
  - '["elm", "yellow"] -> 4.5'
  - '["ice", "orange", "mountain", "ticket", "island", "umbrella"] -> 6.166667'
  - '["ticket", "river", "market", "elm", "ant", "oak", "tiger"] -> 4.428571'
  - '["orange", "cloud"] -> 5.5'
  - '["rain", "garden"] -> 5.0'
  - '["ant", "umbrella", "fox", "mountain", "window", "bridge"] -> 5.666667'
  - '["coffee", "violin", "rain", "bus", "bread", "lamp"] -> 4.666667'
  - '["rain", "button"] -> 5.0'
  - '["go", "zebra", "river"] -> 4.0'
  - '["sky", "button", "lamp", "mountain", "library", "bridge"] -> 5.666667'
---
signature: List<String> activeUserNames(List<String> names, List<Boolean> active)
description: Keep the names whose flag in a second list is set.
reference: |
  static List<String> activeUserNames(List<String> names, List<Boolean> active) {
      return IntStream.range(0, names.size()).filter(active::get).mapToObj(names::get).toList();
  }
examples:
  - '["sue", "bob", "cy"], [true, false, true] -> ["sue", "cy"]'
  - '["dee"], [false] -> []'
  - '["al", "jo"], [true, true] -> ["al", "jo"]'
  - '["max", "eve"], [false, true] -> ["eve"]'
checks:
  - '[], [] -> []'
  - '["kim", "kim"], [false, true] -> ["kim"]'
  - '["yara", "nina", "marco", "priya"], [true, false, true, true] -> ["yara", "marco", "priya"]'
  - '["dev", "omar", "priya"], [true, true, false] -> ["dev", "omar"]'
  - '["farid", "omar"], [false, true] -> ["omar"]'
  - '["yara", "elena", "lena", "uma", "chloe"], [false, false, true, false, true] -> ["lena", "chloe"]'
  - '["nina", "kofi"], [true, false] -> ["nina"]'
  - '["tariq", "farid", "chloe", "sam", "ben"], [true, true, true, false, true] -> ["tariq", "farid", "chloe", "ben"]'
  - '["will", "vera", "farid"], [false, true, true] -> ["vera", "farid"]'
  - '["farid", "grace"], [true, false] -> ["farid"]'
  - '["jun", "yara"], [true, false] -> ["jun"]'
  - '["nina", "will"], [false, false] -> []'
  - '["will", "farid", "rosa", "vera", "quinn"], [false, true, true, false, false] -> ["farid", "rosa"]'
  - '["quinn", "zoe", "uma"], [true, true, false] -> ["quinn", "zoe"]'
  - '["will", "chloe", "omar", "hugo"], [false, false, false, false] -> []'
  - '["yara", "grace", "kofi"], [true, true, false] -> ["yara", "grace"]'
  - '["marco", "omar", "grace", "priya", "kofi"], [false, true, true, false, true] -> ["omar", "grace", "kofi"]'
  - '["omar", "chloe"], [false, false] -> []'
  - '["tariq", "priya"], [false, false] -> []'
  - '["rosa", "yara", "lena"], [false, true, true] -> ["yara", "lena"]'
  - '["omar", "ada", "ben", "zoe"], [true, false, true, false] -> ["omar", "ben"]'
  - '["vera", "uma", "zoe"], [true, false, false] -> ["vera"]'
  - '["nina", "chloe", "lena", "jun"], [false, true, true, false] -> ["chloe", "lena"]'
  - '["ines", "vera"], [true, false] -> ["ines"]'
  - '["chloe", "priya", "vera", "kofi"], [true, true, false, false] -> ["chloe", "priya"]'
---
signature: List<String> javaClassNames(List<String> fileNames)
description: Keep the Java files of a listing, without their extension.
reference: |
  static List<String> javaClassNames(List<String> fileNames) {
      return fileNames.stream()
              .filter(name -> name.endsWith(".java"))
              .map(name -> name.substring(0, name.length() - ".java".length()))
              .toList();
  }
examples:
  - '["Main.java", "pom.xml", "Util.java"] -> ["Main", "Util"]'
  - '["README.md"] -> []'
  - '["App.java"] -> ["App"]'
  - '["logo.png", "User.java", "User.class", "Order.java"] -> ["User", "Order"]'
checks:
  - '[] -> []'
  - '["java.txt", "A.java"] -> ["A"]'
  - '["Old.java.bak", "New.java"] -> ["New"]'
  - '["ant.java", "RIVER.js"] -> ["ant"]'
  - '["oak.java", "BREAD.java", "zebra.js", "Lamp.java"] -> ["oak", "BREAD", "Lamp"]'
  - '["tiger.java", "ISLAND.java", "Oak.java", "Lamp"] -> ["tiger", "ISLAND", "Oak"]'
  - '["Bridge.java", "stone.jar", "Desk.json", "Ant.java", "garden.jar"] -> ["Bridge", "Ant"]'
  - '["Harbour.java", "jacket.java", "Bridge.json", "GARDEN", "Zebra.yaml", "Umbrella"] -> ["Harbour", "jacket"]'
  - '["Umbrella.json", "Ice.yaml", "RIVER.jar", "Lamp.java", "MARKET.java", "TICKET.yaml"] -> ["Lamp", "MARKET"]'
  - '["bridge.js", "SALT.java"] -> ["SALT"]'
  - '["KITE.json", "Oak.json", "ZEBRA.js"] -> []'
  - '["ICE", "FOX", "BREAD.java", "Cloud.java", "stone.java", "ticket.java"] -> ["BREAD", "Cloud", "stone", "ticket"]'
  - '["Button.yaml", "Kite.java", "Island.java", "WINDOW", "MARKET.js", "Stone.yaml"] -> ["Kite", "Island"]'
  - '["orange.yaml", "Oak", "LIBRARY.js", "BUS.java", "stone.jar"] -> ["BUS"]'
  - '["quiet.jar", "Ice.yaml"] -> []'
  - '["DESK", "Stone", "TIGER.js", "Bus.java", "ELM.json"] -> ["Bus"]'
  - '["fox.java", "market.yaml", "lamp.yaml", "ANT.js", "kite.yaml", "umbrella.java"] -> ["fox", "umbrella"]'
  - '["quiet.java", "desk.java", "ant.json", "tiger.jar", "GARDEN"] -> ["quiet", "desk"]'
  - '["violin.jar", "SALT.java", "Maple.java", "Coffee.json", "MOUNTAIN.java"] -> ["SALT", "Maple", "MOUNTAIN"]'
  - '["Garden.js", "button.json", "WINDOW.js"] -> []'
  - '["bread.java", "ICE.jar", "North.js", "library.json", "go.yaml"] -> ["bread"]'
  - '["BRIDGE.java", "go.yaml", "LIBRARY.jar", "Island.jar", "ICE.jar", "KITE.java"] -> ["BRIDGE", "KITE"]'
  - '["engine.jar", "YELLOW.java", "Jacket.js", "quiet.java", "library.java", "market.java"] -> ["YELLOW", "quiet", "library", "market"]'
  - '["Violin.java", "Elm.json"] -> ["Violin"]'
  - '["GARDEN.java", "orange.json", "Pencil.yaml"] -> ["GARDEN"]'
