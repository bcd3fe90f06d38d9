signature: List<String> sortByLengthThenAlphabetically(List<String> words)
description: Sort words by length, and those of equal length alphabetically.
reference: |
  static List<String> sortByLengthThenAlphabetically(List<String> words) {
      return words.stream()
              .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
              .toList();
  }
examples:
  - '["pear", "fig", "apple", "kiwi"] -> ["fig", "kiwi", "pear", "apple"]'
  - '["bb", "a", "ccc"] -> ["a", "bb", "ccc"]'
  - '["dog", "cat", "horse"] -> ["cat", "dog", "horse"]'
  - '["one", "three", "two", "four"] -> ["one", "two", "four", "three"]'
checks:
  - '[] -> []'
  - '["b", "a", "b"] -> ["a", "b", "b"]'
  - '["pencil", "harbour", "lamp", "mountain", "library"] -> ["lamp", "pencil", "harbour", "library", "mountain"]'
  - '["fox", "violin", "maple", "salt"] -> ["fox", "salt", "maple", "violin"]'
  - '["window", "kite", "yellow", "island", "jacket"] -> ["kite", "island", "jacket", "window", "yellow"]'
  - '["ant", "coffee", "go", "market", "bread", "rain"] -> ["go", "ant", "rain", "bread", "coffee", "market"]'
  - '["island", "ticket", "zebra", "violin"] -> ["zebra", "island", "ticket", "violin"]'
  - '["sky", "engine", "market"] -> ["sky", "engine", "market"]'
  - '["stone", "maple", "zebra", "coffee"] -> ["maple", "stone", "zebra", "coffee"]'
  - '["market", "desk", "violin", "bridge", "kite", "go", "ice"] -> ["go", "ice", "desk", "kite", "bridge", "market", "violin"]'
  - '["oak", "river", "violin", "maple", "engine", "desk"] -> ["oak", "desk", "maple", "river", "engine", "violin"]'
  - '["maple", "tiger", "engine", "window", "sky"] -> ["sky", "maple", "tiger", "engine", "window"]'
  - '["oak", "north", "button", "coffee"] -> ["oak", "north", "button", "coffee"]'
  - '["ant", "coffee", "tiger"] -> ["ant", "tiger", "coffee"]'
  - '["library", "rain", "cloud", "coffee"] -> ["rain", "cloud", "coffee", "library"]'
  - '["garden", "engine", "fox", "ticket", "desk", "salt"] -> ["fox", "desk", "salt", "engine", "garden", "ticket"]'
  - '["sky", "umbrella", "salt", "zebra", "ant", "fox"] -> ["ant", "fox", "sky", "salt", "zebra", "umbrella"]'
  - '["desk", "river", "mountain"] -> ["desk", "river", "mountain"]'
  - '["stone", "violin", "bread", "ticket", "kite", "mountain"] -> ["kite", "bread", "stone", "ticket", "violin", "mountain"]'
  - '["stone", "go", "pencil", "sky", "market"] -> ["go", "sky", "stone", "market", "pencil"]'
  - '["ice", "engine", "violin", "orange", "kite", "umbrella"] -> ["ice", "kite", "engine", "orange", "violin", "umbrella"]'
  - '["maple", "kite", "jacket", "mountain", "market"] -> ["kite", "maple", "jacket", "market", "mountain"]'
  - '["oak", "garden", "ticket", "elm"] -> ["elm", "oak", "garden", "ticket"]'
  - '["salt", "zebra", "north", "fox", "lamp", "maple", "go"] -> ["go", "fox", "lamp", "salt", "maple", "north", "zebra"]'
  - '["go", "oak", "button", "bus", "maple"] -> ["go", "bus", "oak", "maple", "button"]'
---
signature: List<String> sortIgnoringCase(List<String> names)
description: Sort text alphabetically, whatever its case.
reference: |
  static List<String> sortIgnoringCase(List<String> names) {
      return names.stream().sorted(String.CASE_INSENSITIVE_ORDER).toList();
  }
examples:
  - '["banana", "Cherry", "apple"] -> ["apple", "banana", "Cherry"]'
  - '["Zoe", "adam", "Bob"] -> ["adam", "Bob", "Zoe"]'
  - '["b", "A", "c"] -> ["A", "b", "c"]'
  - '["java", "Go", "Rust", "kotlin"] -> ["Go", "java", "kotlin", "Rust"]'
checks:
  - '[] -> []'
  - '["aB", "Aa", "AC"] -> ["Aa", "aB", "AC"]'
  - '["Jacket", "North", "button", "CLOUD", "KITE", "Bridge"] -> ["Bridge", "button", "CLOUD", "Jacket", "KITE", "North"]'
  - '["Market", "Stone", "Yellow", "orange", "rain", "Cloud"] -> ["Cloud", "Market", "orange", "rain", "Stone", "Yellow"]'
  - '["CLOUD", "Sky", "River", "LIBRARY", "oak", "FOX"] -> ["CLOUD", "FOX", "LIBRARY", "oak", "River", "Sky"]'
  - '["ZEBRA", "harbour", "BRIDGE", "fox", "YELLOW"] -> ["BRIDGE", "fox", "harbour", "YELLOW", "ZEBRA"]'
  - '["STONE", "OAK", "UMBRELLA", "BUTTON", "river"] -> ["BUTTON", "OAK", "river", "STONE", "UMBRELLA"]'
  - '["rain", "BRIDGE", "maple", "Umbrella", "library"] -> ["BRIDGE", "library", "maple", "rain", "Umbrella"]'
  - '["river", "LAMP", "engine", "yellow", "salt"] -> ["engine", "LAMP", "river", "salt", "yellow"]'
  - '["ELM", "Salt", "Desk", "fox", "GARDEN", "market"] -> ["Desk", "ELM", "fox", "GARDEN", "market", "Salt"]'
  - '["Maple", "window", "HARBOUR", "VIOLIN"] -> ["HARBOUR", "Maple", "VIOLIN", "window"]'
  - '["Button", "Umbrella", "BRIDGE", "ZEBRA", "ELM", "garden"] -> ["BRIDGE", "Button", "ELM", "garden", "Umbrella", "ZEBRA"]'
  - '["ZEBRA", "Bridge", "engine"] -> ["Bridge", "engine", "ZEBRA"]'
  - '["Maple", "Stone", "Mountain"] -> ["Maple", "Mountain", "Stone"]'
  - '["ticket", "Zebra", "Violin", "TIGER"] -> ["ticket", "TIGER", "Violin", "Zebra"]'
  - '["bridge", "Pencil", "ant", "ICE"] -> ["ant", "bridge", "ICE", "Pencil"]'
  - '["Bus", "Ticket", "TIGER", "MOUNTAIN"] -> ["Bus", "MOUNTAIN", "Ticket", "TIGER"]'
  - '["elm", "OAK", "FOX", "JACKET", "stone"] -> ["elm", "FOX", "JACKET", "OAK", "stone"]'
  - '["TIGER", "ENGINE", "Fox"] -> ["ENGINE", "Fox", "TIGER"]'
  - '["oak", "TIGER", "Island", "library", "sky"] -> ["Island", "library", "oak", "sky", "TIGER"]'
  - '["BREAD", "Oak", "north", "cloud", "violin", "Go"] -> ["BREAD", "cloud", "Go", "north", "Oak", "violin"]'
  - '["ICE", "Garden", "Library"] -> ["Garden", "ICE", "Library"]'
  - '["north", "bridge", "Button"] -> ["bridge", "Button", "north"]'
  - '["Engine", "sky", "zebra", "bread"] -> ["bread", "Engine", "sky", "zebra"]'
  - '["quiet", "ticket", "BUS", "LAMP", "Garden"] -> ["BUS", "Garden", "LAMP", "quiet", "ticket"]'
---
signature: List<String> sortByLastName(List<String> fullNames)
description: Sort people's names by their last name.
reference: |
  static List<String> sortByLastName(List<String> fullNames) {
      return fullNames.stream()
              .sorted(Comparator.comparing(name -> name.substring(name.lastIndexOf(' ') + 1)))
              .toList();
  }
examples:
  - '["John Smith", "Mary Adams", "Zoe King"] -> ["Mary Adams", "Zoe King", "John Smith"]'
  - '["Al Young", "Bo Brown"] -> ["Bo Brown", "Al Young"]'
  - '["Ann Lee", "Tom Clark", "Eve Wood", "Max Hall"] -> ["Tom Clark", "Max Hall", "Ann Lee", "Eve Wood"]'
  - '["Sue Green", "Ian Moore"] -> ["Sue Green", "Ian Moore"]'
checks:
  - '[] -> []'
  - '["Al Smyth", "Bo Smith", "Cy Small"] -> ["Cy Small", "Bo Smith", "Al Smyth"]'
  - '["Mary Ann Wood", "Tom Clark"] -> ["Tom Clark", "Mary Ann Wood"]'
  - '["Hugo Rossi", "Vera Fischer"] -> ["Vera Fischer", "Hugo Rossi"]'
  - '["Jun Haddad", "Rosa Park"] -> ["Jun Haddad", "Rosa Park"]'
  - '["Rosa Adams", "Rosa Okafor", "Dev Lopez", "Rosa Novak", "Ines Fischer"] -> ["Rosa Adams", "Ines Fischer", "Dev Lopez", "Rosa Novak", "Rosa Okafor"]'
  - '["Omar Meyer", "Omar Baker"] -> ["Omar Baker", "Omar Meyer"]'
  - '["Kofi Khan", "Chloe Lopez", "Rosa Garcia", "Hugo Chen", "Chloe Silva"] -> ["Hugo Chen", "Rosa Garcia", "Kofi Khan", "Chloe Lopez", "Chloe Silva"]'
  - '["Sam Ito", "Ben Adams"] -> ["Ben Adams", "Sam Ito"]'
  - '["Priya Park", "Kofi Diaz", "Chloe Jones"] -> ["Kofi Diaz", "Chloe Jones", "Priya Park"]'
  - '["Priya Weber", "Sam Garcia", "Will Ito", "Sam Fischer"] -> ["Sam Fischer", "Sam Garcia", "Will Ito", "Priya Weber"]'
  - '["Ben Park", "Zoe Tanaka", "Farid Silva", "Rosa Haddad", "Sam Diaz"] -> ["Sam Diaz", "Rosa Haddad", "Ben Park", "Farid Silva", "Zoe Tanaka"]'
  - '["Farid Novak", "Marco Baker", "Zoe Evans"] -> ["Marco Baker", "Zoe Evans", "Farid Novak"]'
  - '["Quinn Tanaka", "Nina Jones"] -> ["Nina Jones", "Quinn Tanaka"]'
  - '["Tariq Baker", "Grace Novak", "Priya Weber", "Quinn Evans", "Ines Lopez"] -> ["Tariq Baker", "Quinn Evans", "Ines Lopez", "Grace Novak", "Priya Weber"]'
  - '["Will Adams", "Lena Haddad", "Omar Meyer", "Farid Khan", "Ben Okafor"] -> ["Will Adams", "Lena Haddad", "Farid Khan", "Omar Meyer", "Ben Okafor"]'
  - '["Quinn Okafor", "Jun Diaz", "Chloe Khan"] -> ["Jun Diaz", "Chloe Khan", "Quinn Okafor"]'
  - '["Yara Park", "Lena Meyer", "Sam Haddad"] -> ["Sam Haddad", "Lena Meyer", "Yara Park"]'
  - '["Ben Lopez", "Omar Haddad"] -> ["Omar Haddad", "Ben Lopez"]'
  - '["Tariq Chen", "Farid Okafor", "Zoe Khan", "Grace Novak"] -> ["Tariq Chen", "Zoe Khan", "Grace Novak", "Farid Okafor"]'
  - '["Jun Meyer", "Ben Garcia", "Zoe Chen", "Dev Lopez"] -> ["Zoe Chen", "Ben Garcia", "Dev Lopez", "Jun Meyer"]'
  - '["Ada Young", "Vera Khan", "Jun Jones"] -> ["Jun Jones", "Vera Khan", "Ada Young"]'
  - '["Omar Garcia", "Uma Khan", "Ada Ito", "Vera Park", "Lena Novak"] -> ["Omar Garcia", "Ada Ito", "Uma Khan", "Lena Novak", "Vera Park"]'
  - '["Chloe Haddad", "Yara Okafor", "Quinn Evans", "Dev Meyer"] -> ["Quinn Evans", "Chloe Haddad", "Dev Meyer", "Yara Okafor"]'
  - '["Dev Ito", "Yara Young", "Ben Garcia"] -> ["Ben Garcia", "Dev Ito", "Yara Young"]'
---
signature: List<Integer> sortByDistanceFrom(List<Integer> values, int target)
description: Sort numbers by how near they are to a target.
reference: |
  static List<Integer> sortByDistanceFrom(List<Integer> values, int target) {
      return values.stream()
              .sorted(Comparator.comparingInt(value -> Math.abs(value - target)))
              .toList();
  }
examples:
  - '[1, 9, 6, 20], 7 -> [6, 9, 1, 20]'
  - '[100, 40, 55], 50 -> [55, 40, 100]'
  - '[3, -1, 8], 0 -> [-1, 3, 8]'
  - '[10, 20, 30], 28 -> [30, 20, 10]'
checks:
  - '[], 3 -> []'
  - '[4, 9, 4], 5 -> [4, 4, 9]'
  - '[-15, 33, 2, 53, 56, 15], 32 -> [33, 15, 53, 56, 2, -15]'
  - '[-18, -3, 57, 57, 18, -2], -2 -> [-2, -3, -18, 18, 57, 57]'
  - '[42, 15, 25, 50], 12 -> [15, 25, 42, 50]'
  - '[52, -12, 46], 43 -> [46, 52, -12]'
  - '[25, -17, 17, -7], 28 -> [25, 17, -7, -17]'
  - '[3, 18, -7], 37 -> [18, 3, -7]'
  - '[7, 22, -2, 52, 16, 43, -17], 41 -> [43, 52, 22, 16, 7, -2, -17]'
  - '[24, 16, 31, 7], 24 -> [24, 31, 16, 7]'
  - '[47, -17, 29, 53, 27, 1], 19 -> [27, 29, 1, 47, 53, -17]'
  - '[52, 55, 29], 17 -> [29, 52, 55]'
  - '[-20, 47, 42, -14, -10], 2 -> [-10, -14, -20, 42, 47]'
  - '[22, 22, 7], 35 -> [22, 22, 7]'
  - '[20, -14, 59, 6, -13], 7 -> [6, 20, -13, -14, 59]'
  - '[33, 9, 52, 11, 12], 19 -> [12, 11, 9, 33, 52]'
  - '[10, 46, 9], 13 -> [10, 9, 46]'
  - '[27, 8, 48, 9], 40 -> [48, 27, 9, 8]'
  - '[-15, 21, 17, -18, 24, -5], 23 -> [24, 21, 17, -5, -15, -18]'
  - '[20, 3, 56, 11], 25 -> [20, 11, 3, 56]'
  - '[13, 30, 51, -5], 5 -> [13, -5, 30, 51]'
  - '[46, 47, -13, 9, 58, 26, 42], 10 -> [9, 26, -13, 42, 46, 47, 58]'
  - '[34, 37, 48, 47, 24, 16, -12], 17 -> [16, 24, 34, 37, -12, 47, 48]'
  - '[39, -2, 32, 8, 50], 33 -> [32, 39, 50, 8, -2]'
  - '[-3, -12, 28, 37, 2], 23 -> [28, 37, 2, -3, -12]'
---
signature: List<String> sortByTrailingNumber(List<String> names)
description: Sort names such as file2 and file10 by their numbers.
reference: |
  static List<String> sortByTrailingNumber(List<String> names) {
      return names.stream()
              .sorted(Comparator.comparingInt(name -> Integer.parseInt(name.replaceAll("\\D", ""))))
              .toList();
  }
examples:
  - '["file10", "file2", "file1"] -> ["file1", "file2", "file10"]'
  - '["img12", "img3"] -> ["img3", "img12"]'
  - '["ch4", "ch20", "ch11", "ch9"] -> ["ch4", "ch9", "ch11", "ch20"]'
  - '["item7", "item5", "item100"] -> ["item5", "item7", "item100"]'
checks:
  - '[] -> []'
  - '["img2", "img224", "img4", "img3"] -> ["img2", "img3", "img4", "img224"]'
  - '["row1", "row9", "row367", "row97"] -> ["row1", "row9", "row97", "row367"]'
  - '["img5", "img159", "img3", "img74", "img96", "img9"] -> ["img3", "img5", "img9", "img74", "img96", "img159"]'
  - '["cloud56", "cloud4", "cloud1"] -> ["cloud1", "cloud4", "cloud56"]'
  - '["quiet1", "quiet27", "quiet25", "quiet43"] -> ["quiet1", "quiet25", "quiet27", "quiet43"]'
  - '["track3", "track2", "track16", "track206"] -> ["track2", "track3", "track16", "track206"]'
  - '["garden1", "garden2", "garden3"] -> ["garden1", "garden2", "garden3"]'
  - '["orange1", "orange18", "orange177", "orange373", "orange3"] -> ["orange1", "orange3", "orange18", "orange177", "orange373"]'
  - '["img458", "img84", "img9", "img3", "img10"] -> ["img3", "img9", "img10", "img84", "img458"]'
  - '["img13", "img91", "img53", "img77", "img24", "img128"] -> ["img13", "img24", "img53", "img77", "img91", "img128"]'
  - '["img2", "img7", "img1"] -> ["img1", "img2", "img7"]'
  - '["track340", "track5", "track146"] -> ["track5", "track146", "track340"]'
  - '["row86", "row327", "row42"] -> ["row42", "row86", "row327"]'
  - '["track99", "track22", "track2"] -> ["track2", "track22", "track99"]'
  - '["island99", "island17", "island123", "island10"] -> ["island10", "island17", "island99", "island123"]'
  - '["desk3", "desk1", "desk8"] -> ["desk1", "desk3", "desk8"]'
  - '["track247", "track36", "track285"] -> ["track36", "track247", "track285"]'
  - '["page73", "page1", "page14", "page2", "page161"] -> ["page1", "page2", "page14", "page73", "page161"]'
  - '["north1", "north259", "north2"] -> ["north1", "north2", "north259"]'
  - '["salt2", "salt60"] -> ["salt2", "salt60"]'
  - '["track1", "track271", "track228"] -> ["track1", "track228", "track271"]'
  - '["desk212", "desk20", "desk403", "desk111", "desk139"] -> ["desk20", "desk111", "desk139", "desk212", "desk403"]'
  - '["row272", "row337", "row43"] -> ["row43", "row272", "row337"]'
  - '["bus3", "bus186", "bus31", "bus1", "bus20"] -> ["bus1", "bus3", "bus20", "bus31", "bus186"]'
---
signature: void sortRowsByColumn(int[][] table, int column)
description: Sort the rows of a table by one of its columns.
reference: |
  static void sortRowsByColumn(int[][] table, int column) {
      Arrays.sort(table, Comparator.comparingInt(row -> row[column]));
  }
examples:
  - '[[1, 30], [2, 10], [3, 20]], 1 -> [[2, 10], [3, 20], [1, 30]]'
  - '[[5, 1], [2, 8]], 0 -> [[2, 8], [5, 1]]'
  - '[[7, 4, 9], [3, 6, 1], [8, 2, 5]], 2 -> [[3, 6, 1], [8, 2, 5], [7, 4, 9]]'
  - '[[4, 9], [6, 3], [1, 5]], 0 -> [[1, 5], [4, 9], [6, 3]]'
checks:
  - '[[2, 1]], 1 -> [[2, 1]]'
  - '[[-3, 35], [42, 48]], 1 -> [[-3, 35], [42, 48]]'
  - '[[37, 47], [16, 29], [29, 25]], 1 -> [[29, 25], [16, 29], [37, 47]]'
  - '[[38, 29], [48, 48], [28, 24], [44, 39]], 0 -> [[28, 24], [38, 29], [44, 39], [48, 48]]'
  - '[[5, 41], [40, 34]], 0 -> [[5, 41], [40, 34]]'
  - '[[19, 47, 31], [45, 13, 12], [-7, 10, 25], [-4, 44, 31]], 1 -> [[-7, 10, 25], [45, 13, 12], [-4, 44, 31], [19, 47, 31]]'
  - '[[9, 12], [35, 40]], 1 -> [[9, 12], [35, 40]]'
  - '[[24, 3], [-3, 13], [34, 16]], 0 -> [[-3, 13], [24, 3], [34, 16]]'
  - '[[-9, -8], [7, 20], [15, 23], [25, 39], [26, -2]], 0 -> [[-9, -8], [7, 20], [15, 23], [25, 39], [26, -2]]'
  - '[[27, 13, 22], [-5, 19, 37], [21, -4, 36]], 1 -> [[21, -4, 36], [27, 13, 22], [-5, 19, 37]]'
  - '[[24, -3, 15], [33, 0, 39], [24, 44, -7], [13, 2, 10], [0, 19, -3]], 2 -> [[24, 44, -7], [0, 19, -3], [13, 2, 10], [24, -3, 15], [33, 0, 39]]'
  - '[[24, 16], [-7, 37], [0, 38]], 1 -> [[24, 16], [-7, 37], [0, 38]]'
  - '[[15, 45, 24], [22, 43, 11], [14, 2, 48], [21, 39, -9], [43, 31, 10]], 0 -> [[14, 2, 48], [15, 45, 24], [21, 39, -9], [22, 43, 11], [43, 31, 10]]'
  - '[[12, 8, 49], [13, 34, 27], [27, 41, 25], [30, 17, 21], [44, 39, 35]], 1 -> [[12, 8, 49], [30, 17, 21], [13, 34, 27], [44, 39, 35], [27, 41, 25]]'
  - '[[30, 46, -5], [-9, 47, 48]], 2 -> [[30, 46, -5], [-9, 47, 48]]'
  - '[[1, -2, 9], [-2, 24, 8], [-6, 28, 15]], 2 -> [[-2, 24, 8], [1, -2, 9], [-6, 28, 15]]'
  - '[[41, -1], [-3, 42], [27, 24]], 0 -> [[-3, 42], [27, 24], [41, -1]]'
  - '[[48, 35, 25], [30, 42, 50], [36, -7, 13], [6, 32, 40], [38, 50, 26]], 0 -> [[6, 32, 40], [30, 42, 50], [36, -7, 13], [38, 50, 26], [48, 35, 25]]'
  - '[[23, 41, 23], [37, 2, 48], [30, 32, 14], [5, 48, 5], [17, 29, 5]], 0 -> [[5, 48, 5], [17, 29, 5], [23, 41, 23], [30, 32, 14], [37, 2, 48]]'
  - '[[42, 50], [15, 22]], 1 -> [[15, 22], [42, 50]]'
  - '[[9, 11, 11], [8, 26, -9], [31, 19, 27], [28, 20, 14]], 2 -> [[8, 26, -9], [9, 11, 11], [28, 20, 14], [31, 19, 27]]'
  - '[[26, 12, 4], [1, -5, 37]], 2 -> [[26, 12, 4], [1, -5, 37]]'
  - '[[32, 27], [12, -1], [38, 40], [18, 41]], 0 -> [[12, -1], [18, 41], [32, 27], [38, 40]]'
  - '[[14, 44], [19, 32], [34, 8], [3, 30]], 0 -> [[3, 30], [14, 44], [19, 32], [34, 8]]'
  - '[[44, 41], [4, -6], [7, 40], [29, 17], [12, 32]], 1 -> [[4, -6], [29, 17], [12, 32], [7, 40], [44, 41]]'
---
signature: List<String> sortNullsLast(List<String> values)
description: Sort text that has nulls in it, with the nulls at the end.
reference: |
  static List<String> sortNullsLast(List<String> values) {
      return values.stream().sorted(Comparator.nullsLast(Comparator.naturalOrder())).toList();
  }
examples:
  - '["pear", null, "apple"] -> ["apple", "pear", null]'
  - '[null, "b", "a", null] -> ["a", "b", null, null]'
  - '["z", "x", "y"] -> ["x", "y", "z"]'
  - '["dog", "cat", null, "eel"] -> ["cat", "dog", "eel", null]'
checks:
  - '[] -> []'
  - '[null] -> [null]'
  - '[null, null] -> [null, null]'
  - '["b", null, "b", "a"] -> ["a", "b", "b", null]'
  - '["quiet", "yellow", "elm", "pencil", null, "kite"] -> ["elm", "kite", "pencil", "quiet", "yellow", null]'
  - '["desk", "elm", null, "violin"] -> ["desk", "elm", "violin", null]'
  - '["umbrella", null, null, null, "mountain", "ice"] -> ["ice", "mountain", "umbrella", null, null, null]'
  - '["bread", "bus", null, "maple", null] -> ["bread", "bus", "maple", null, null]'
  - '["pencil", "elm", null, null, "ant", "rain"] -> ["ant", "elm", "pencil", "rain", null, null]'
  - '["violin", "tiger", "yellow", "desk", null, "stone"] -> ["desk", "stone", "tiger", "violin", "yellow", null]'
  - '["maple", null, "market"] -> ["maple", "market", null]'
  - '["fox", "kite", null, "bus"] -> ["bus", "fox", "kite", null]'
  - '["salt", null, "lamp", null] -> ["lamp", "salt", null, null]'
  - '["bread", "bridge", "salt", "fox"] -> ["bread", "bridge", "fox", "salt"]'
  - '["coffee", "fox", "north"] -> ["coffee", "fox", "north"]'
  - '["orange", "button", "ticket", "window"] -> ["button", "orange", "ticket", "window"]'
  - '["violin", "harbour", "mountain", "ticket"] -> ["harbour", "mountain", "ticket", "violin"]'
  - '[null, "violin", "stone", "mountain"] -> ["mountain", "stone", "violin", null]'
  - '["ant", "engine", "north", "garden", null, null] -> ["ant", "engine", "garden", "north", null, null]'
  - '[null, null, "market", "window", "harbour", "ant"] -> ["ant", "harbour", "market", "window", null, null]'
  - '["zebra", "ice", "engine", null] -> ["engine", "ice", "zebra", null]'
  - '["tiger", "violin", null, "umbrella", null] -> ["tiger", "umbrella", "violin", null, null]'
  - '["pencil", null, "bus", "sky", "engine", "rain", null] -> ["bus", "engine", "pencil", "rain", "sky", null, null]'
  - '["violin", "library", null] -> ["library", "violin", null]'
  - '["quiet", "sky", "violin", null] -> ["quiet", "sky", "violin", null]'
---
signature: List<String> sortWithPinnedFirst(List<String> options, String pinned)
description: Sort options alphabetically, but with one of them always at the top.
reference: |
  static List<String> sortWithPinnedFirst(List<String> options, String pinned) {
      Comparator<String> pinnedFirst = Comparator.comparing(option -> !option.equals(pinned));
      return options.stream().sorted(pinnedFirst.thenComparing(Comparator.naturalOrder())).toList();
  }
examples:
  - '["Spain", "USA", "Canada", "France"], "USA" -> ["USA", "Canada", "France", "Spain"]'
  - '["c", "a", "b"], "b" -> ["b", "a", "c"]'
  - '["tea", "milk", "juice"], "water" -> ["juice", "milk", "tea"]'
  - '["red", "none", "blue"], "none" -> ["none", "blue", "red"]'
checks:
  - '[], "x" -> []'
  - '["x"], "x" -> ["x"]'
  - '["fox", "library", "zebra", "bridge"], "fox" -> ["fox", "bridge", "library", "zebra"]'
  - '["go", "mountain", "window", "oak"], "window" -> ["window", "go", "mountain", "oak"]'
  - '["market", "button", "fox", "engine"], "engine" -> ["engine", "button", "fox", "market"]'
  - '["salt", "lamp", "north", "mountain", "coffee", "sky"], "mountain" -> ["mountain", "coffee", "lamp", "north", "salt", "sky"]'
  - '["bread", "north", "bus", "river", "cloud"], "fox" -> ["bread", "bus", "cloud", "north", "river"]'
  - '["yellow", "elm", "orange", "library", "jacket"], "orange" -> ["orange", "elm", "jacket", "library", "yellow"]'
  - '["zebra", "stone", "bus", "mountain", "harbour", "desk"], "desk" -> ["desk", "bus", "harbour", "mountain", "stone", "zebra"]'
  - '["fox", "salt", "maple"], "salt" -> ["salt", "fox", "maple"]'
  - '["yellow", "fox", "violin"], "yellow" -> ["yellow", "fox", "violin"]'
  - '["river", "kite", "violin", "stone", "ice"], "violin" -> ["violin", "ice", "kite", "river", "stone"]'
  - '["fox", "stone", "ant", "island", "ice", "sky"], "ice" -> ["ice", "ant", "fox", "island", "sky", "stone"]'
  - '["island", "kite", "bread", "desk", "lamp"], "desk" -> ["desk", "bread", "island", "kite", "lamp"]'
  - '["cloud", "bus", "fox", "go"], "go" -> ["go", "bus", "cloud", "fox"]'
  - '["maple", "river", "stone", "salt", "sky", "ant"], "sky" -> ["sky", "ant", "maple", "river", "salt", "stone"]'
  - '["rain", "fox", "tiger", "bread", "pencil"], "fox" -> ["fox", "bread", "pencil", "rain", "tiger"]'
  - '["zebra", "river", "mountain", "market", "cloud", "oak"], "oak" -> ["oak", "cloud", "market", "mountain", "river", "zebra"]'
  - '["coffee", "elm", "library", "salt", "island"], "library" -> ["library", "coffee", "elm", "island", "salt"]'
  - '["north", "maple", "bridge", "engine"], "engine" -> ["engine", "bridge", "maple", "north"]'
  - '["garden", "river", "salt", "elm", "rain", "yellow"], "rain" -> ["rain", "elm", "garden", "river", "salt", "yellow"]'
  - '["bread", "engine", "violin", "river"], "river" -> ["river", "bread", "engine", "violin"]'
  - '["pencil", "library", "market", "garden", "yellow"], "garden" -> ["garden", "library", "market", "pencil", "yellow"]'
  - '["rain", "bus", "salt", "north", "kite", "stone"], "rain" -> ["rain", "bus", "kite", "north", "salt", "stone"]'
  - '["window", "garden", "ant", "bridge", "library"], "library" -> ["library", "ant", "bridge", "garden", "window"]'
---
signature: int[] leaderboardRanks(int[] scores)
description: Give each score its place, with equal scores sharing one, as in sport.
reference: |
  static int[] leaderboardRanks(int[] scores) {
      return Arrays.stream(scores)
              .map(score -> 1 + (int) Arrays.stream(scores).filter(other -> other > score).count())
              .toArray();
  }
examples:
  - '[50, 80, 70] -> [3, 1, 2]'
  - '[90, 90, 60] -> [1, 1, 3]'
  - '[10, 40, 20, 30] -> [4, 1, 3, 2]'
  - '[7, 9, 7, 3] -> [2, 1, 2, 4]'
checks:
  - '[] -> []'
  - '[5] -> [1]'
  - '[4, 4, 4] -> [1, 1, 1]'
  - '[25, 35, 20, 5] -> [2, 1, 3, 4]'
  - '[30, 25, 10, 60] -> [2, 3, 4, 1]'
  - '[55, 50, 25, 35] -> [1, 2, 4, 3]'
  - '[20, 30, 25, 15, 35, 40, 20] -> [5, 3, 4, 7, 2, 1, 5]'
  - '[35, 30, 15, 45, 50] -> [3, 4, 5, 2, 1]'
  - '[20, 0, 25] -> [2, 3, 1]'
  - '[20, 55, 60, 40, 5, 55, 35] -> [6, 2, 1, 4, 7, 2, 5]'
  - '[35, 30, 60] -> [2, 3, 1]'
  - '[35, 10, 30, 60, 60, 60] -> [4, 6, 5, 1, 1, 1]'
  - '[25, 0, 10, 25] -> [1, 4, 3, 1]'
  - '[45, 50, 55] -> [3, 2, 1]'
  - '[45, 45, 20, 55, 25, 50, 15] -> [3, 3, 6, 1, 5, 2, 7]'
  - '[50, 35, 10] -> [1, 2, 3]'
  - '[25, 35, 50, 50, 50, 5, 40] -> [6, 5, 1, 1, 1, 7, 4]'
  - '[25, 0, 15, 50] -> [2, 4, 3, 1]'
  - '[50, 0, 30, 25, 60, 0, 45] -> [2, 6, 4, 5, 1, 6, 3]'
  - '[25, 60, 30, 10, 40] -> [4, 1, 3, 5, 2]'
  - '[60, 0, 55] -> [1, 3, 2]'
  - '[5, 15, 25, 30] -> [4, 3, 2, 1]'
  - '[55, 5, 55, 20] -> [1, 4, 1, 3]'
  - '[50, 50, 55, 0, 5, 30] -> [2, 2, 1, 6, 5, 4]'
  - '[15, 20, 40, 45, 25] -> [5, 4, 2, 1, 3]'
---
signature: List<String> sortByAgeThenName(List<String> lines)
description: Sort lines of a name and an age by age, and those of one age by name.
reference: |
  static List<String> sortByAgeThenName(List<String> lines) {
      Comparator<String> byAge = Comparator.comparingInt(line -> Integer.parseInt(line.split(",")[1]));
      return lines.stream().sorted(byAge.thenComparing(line -> line.split(",")[0])).toList();
  }
examples:
  - '["Bob,30", "Sue,25"] -> ["Sue,25", "Bob,30"]'
  - '["Cy,40", "Ann,40", "Dee,18"] -> ["Dee,18", "Ann,40", "Cy,40"]'
  - '["Al,9", "Jo,12"] -> ["Al,9", "Jo,12"]'
  - '["Eve,61", "Max,33", "Ian,47"] -> ["Max,33", "Ian,47", "Eve,61"]'
checks:
  - '[] -> []'
  - '["Omar,81", "Ben,8", "Nina,66", "Lena,8", "Vera,81"] -> ["Ben,8", "Lena,8", "Nina,66", "Omar,81", "Vera,81"]'
  - '["Priya,73", "Omar,73", "Kofi,9", "Grace,73", "Lena,35"] -> ["Kofi,9", "Lena,35", "Grace,73", "Omar,73", "Priya,73"]'
  - '["Rosa,81", "Sam,6", "Kofi,6", "Hugo,81", "Uma,6"] -> ["Kofi,6", "Sam,6", "Uma,6", "Hugo,81", "Rosa,81"]'
  - '["Farid,2", "Marco,71", "Chloe,71", "Jun,2"] -> ["Farid,2", "Jun,2", "Chloe,71", "Marco,71"]'
  - '["Hugo,21", "Lena,21", "Rosa,11", "Priya,18", "Ada,11"] -> ["Ada,11", "Rosa,11", "Priya,18", "Hugo,21", "Lena,21"]'
  - '["Ines,6", "Marco,45", "Jun,50"] -> ["Ines,6", "Marco,45", "Jun,50"]'
  - '["Ines,16", "Lena,16", "Ada,10"] -> ["Ada,10", "Ines,16", "Lena,16"]'
  - '["Marco,11", "Grace,11", "Vera,11", "Priya,60"] -> ["Grace,11", "Marco,11", "Vera,11", "Priya,60"]'
  - '["Ben,37", "Farid,9", "Rosa,9", "Marco,9"] -> ["Farid,9", "Marco,9", "Rosa,9", "Ben,37"]'
  - '["Dev,71", "Uma,71", "Will,72", "Vera,72", "Zoe,12"] -> ["Zoe,12", "Dev,71", "Uma,71", "Vera,72", "Will,72"]'
  - '["Ada,72", "Sam,56", "Marco,8", "Ben,56", "Ines,72"] -> ["Marco,8", "Ben,56", "Sam,56", "Ada,72", "Ines,72"]'
  - '["Nina,5", "Omar,80", "Ada,80", "Lena,30"] -> ["Nina,5", "Lena,30", "Ada,80", "Omar,80"]'
  - '["Quinn,27", "Ines,27", "Yara,7", "Hugo,27"] -> ["Yara,7", "Hugo,27", "Ines,27", "Quinn,27"]'
  - '["Ines,66", "Marco,85", "Kofi,66", "Nina,85"] -> ["Ines,66", "Kofi,66", "Marco,85", "Nina,85"]'
  - '["Quinn,3", "Dev,30", "Will,3"] -> ["Quinn,3", "Will,3", "Dev,30"]'
  - '["Dev,75", "Yara,10", "Sam,61", "Nina,75", "Vera,61"] -> ["Yara,10", "Sam,61", "Vera,61", "Dev,75", "Nina,75"]'
  - '["Grace,70", "Ben,70", "Jun,70", "Lena,70", "Kofi,21"] -> ["Kofi,21", "Ben,70", "Grace,70", "Jun,70", "Lena,70"]'
  - '["Nina,38", "Tariq,38", "Ada,84", "Rosa,84"] -> ["Nina,38", "Tariq,38", "Ada,84", "Rosa,84"]'
  - '["Quinn,10", "Zoe,10", "Sam,78"] -> ["Quinn,10", "Zoe,10", "Sam,78"]'
  - '["Zoe,7", "Hugo,83", "Elena,7", "Sam,61", "Rosa,7"] -> ["Elena,7", "Rosa,7", "Zoe,7", "Sam,61", "Hugo,83"]'
  - '["Vera,12", "Rosa,89", "Kofi,89", "Sam,51", "Will,89"] -> ["Vera,12", "Sam,51", "Kofi,89", "Rosa,89", "Will,89"]'
  - '["Omar,83", "Quinn,83", "Will,2", "Lena,83"] -> ["Will,2", "Lena,83", "Omar,83", "Quinn,83"]'
  - '["Ben,73", "Will,73", "Kofi,9", "Sam,9"] -> ["Kofi,9", "Sam,9", "Ben,73", "Will,73"]'
  - '["Chloe,11", "Yara,30", "Omar,28", "Hugo,28"] -> ["Chloe,11", "Hugo,28", "Omar,28", "Yara,30"]'
