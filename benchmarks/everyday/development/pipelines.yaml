signature: List<String> distinctIgnoringCase(List<String> words)
description: Drop repeated words, whatever their case, keeping the first of each.
reference: |
  static List<String> distinctIgnoringCase(List<String> words) {
      Set<String> seen = new HashSet<>();
      return words.stream().filter(word -> seen.add(word.toLowerCase())).toList();
  }
examples:
  - '["Java", "java", "Go"] -> ["Java", "Go"]'
  - '["b", "A", "a", "B"] -> ["b", "A"]'
  - '["red", "blue"] -> ["red", "blue"]'
  - '["tea", "Milk", "TEA", "milk", "Jam"] -> ["tea", "Milk", "Jam"]'
checks:
  - '[] -> []'
  - '["Violin", "WINDOW", "Bridge", "UMBRELLA", "bridge", "BRIDGE"] -> ["Violin", "WINDOW", "Bridge", "UMBRELLA"]'
  - '["LIBRARY", "Jacket", "library", "MOUNTAIN", "JACKET"] -> ["LIBRARY", "Jacket", "MOUNTAIN"]'
  - '["bridge", "ICE", "Ice", "ice", "ice", "ICE"] -> ["bridge", "ICE"]'
  - '["River", "Elm", "RIVER", "RIVER", "stone", "river", "STONE"] -> ["River", "Elm", "stone"]'
  - '["ANT", "JACKET", "JACKET", "stone"] -> ["ANT", "JACKET", "stone"]'
  - '["MOUNTAIN", "Sky", "sky"] -> ["MOUNTAIN", "Sky"]'
  - '["Market", "Orange", "ORANGE"] -> ["Market", "Orange"]'
  - '["bus", "Coffee", "bus", "coffee", "coffee"] -> ["bus", "Coffee"]'
  - '["MOUNTAIN", "Bus", "BUS", "Kite", "kite", "MOUNTAIN"] -> ["MOUNTAIN", "Bus", "Kite"]'
  - '["River", "Ticket", "desk", "RIVER", "Desk"] -> ["River", "Ticket", "desk"]'
  - '["library", "ticket", "Ticket", "LIBRARY"] -> ["library", "ticket"]'
  - '["WINDOW", "LIBRARY", "Window", "Bus", "Window", "library"] -> ["WINDOW", "LIBRARY", "Bus"]'
  - '["North", "GARDEN", "Island", "BRIDGE"] -> ["North", "GARDEN", "Island", "BRIDGE"]'
  - '["Zebra", "library", "zebra", "Zebra", "LIBRARY", "zebra", "ZEBRA"] -> ["Zebra", "library"]'
  - '["engine", "Island", "Engine", "LIBRARY", "Island", "Library", "library"] -> ["engine", "Island", "LIBRARY"]'
  - '["GO", "go", "go", "island", "Go"] -> ["GO", "island"]'
  - '["MAPLE", "Stone", "ORANGE", "Stone", "GO"] -> ["MAPLE", "Stone", "ORANGE", "GO"]'
  - '["Ice", "CLOUD", "ice", "CLOUD", "cloud", "cloud", "Cloud"] -> ["Ice", "CLOUD"]'
  - '["Ice", "island", "Island", "ISLAND", "Ice", "Island", "Ice"] -> ["Ice", "island"]'
  - '["violin", "KITE", "violin", "Kite"] -> ["violin", "KITE"]'
  - '["MARKET", "Market", "MAPLE"] -> ["MARKET", "MAPLE"]'
  - '["desk", "desk", "Rain"] -> ["desk", "Rain"]'
  - '["North", "Mountain", "MOUNTAIN", "mountain", "MOUNTAIN", "MOUNTAIN"] -> ["North", "Mountain"]'
  - '["River", "ORANGE", "orange", "orange", "river"] -> ["River", "ORANGE"]'
---
signature: List<String> trimmedNonBlankLines(List<String> lines)
description: Trim every line, and drop those that are blank.
reference: |
  static List<String> trimmedNonBlankLines(List<String> lines) {
      return lines.stream().map(String::trim).filter(line -> !line.isEmpty()).toList();
  }
examples:
  - '[" a ", "", "b"] -> ["a", "b"]'
  - '["hello", "   ", "world  "] -> ["hello", "world"]'
  - '["one", "two"] -> ["one", "two"]'
  - '["", "  first line", " "] -> ["first line"]'
checks:
  - '[] -> []'
  - '["", " "] -> []'
  - '["x", " x"] -> ["x", "x"]'
  - '["bus ", "library "] -> ["bus", "library"]'
  - '[" ", "jacket ant ", "jacket ", " "] -> ["jacket ant", "jacket"]'
  - '["  sky", "  ", "  button  "] -> ["sky", "button"]'
  - '["button ", "bread orange ", "   ", "bus", "  ", ""] -> ["button", "bread orange", "bus"]'
  - '["", "  market kite", "stone  ", "  bridge island", "    "] -> ["market kite", "stone", "bridge island"]'
  - '["lamp market ", "  garden", " oak tiger ", "go"] -> ["lamp market", "garden", "oak tiger", "go"]'
  - '["  ", "    ", "sky  "] -> ["sky"]'
  - '["go", ""] -> ["go"]'
  - '["    ", "stone", "  oak", " "] -> ["stone", "oak"]'
  - '["    ", "  ", " jacket sky ", "", "  window"] -> ["jacket sky", "window"]'
  - '["jacket salt  ", "", " bridge ", "   "] -> ["jacket salt", "bridge"]'
  - '["  desk  ", " harbour", "", " ", "", "  "] -> ["desk", "harbour"]'
  - '["maple quiet  ", "bread ", "   ", "umbrella  ", "bus violin  "] -> ["maple quiet", "bread", "umbrella", "bus violin"]'
  - '["  go harbour ", " mountain salt", " tiger library  ", " fox maple ", ""] -> ["go harbour", "mountain salt", "tiger library", "fox maple"]'
  - '["  violin", " button", "    ", "harbour garden"] -> ["violin", "button", "harbour garden"]'
  - '[" north stone ", "  ", "ice umbrella ", " "] -> ["north stone", "ice umbrella"]'
  - '[" stone", "  lamp", " elm yellow  ", "    "] -> ["stone", "lamp", "elm yellow"]'
  - '["kite harbour ", "  oak elm  ", "  yellow", "  garden  "] -> ["kite harbour", "oak elm", "yellow", "garden"]'
  - '[" harbour oak  ", "  island"] -> ["harbour oak", "island"]'
  - '["    ", "bridge ice"] -> ["bridge ice"]'
  - '[" tiger", "  cloud north  ", "  engine ", "  orange", "stone", " bridge kite "] -> ["tiger", "cloud north", "engine", "orange", "stone", "bridge kite"]'
  - '["tiger ", "  ant market  ", " bus  ", " stone  ", "  umbrella"] -> ["tiger", "ant market", "bus", "stone", "umbrella"]'
---
signature: List<String> sortedDistinctTags(List<String> tagLists)
description: Gather the tags of several comma-separated lists, once each and in order.
reference: |
  static List<String> sortedDistinctTags(List<String> tagLists) {
      return tagLists.stream()
              .flatMap(tags -> Arrays.stream(tags.split(",")))
              .distinct()
              .sorted()
              .toList();
  }
examples:
  - '["java,sql", "css,java"] -> ["css", "java", "sql"]'
  - '["b,a"] -> ["a", "b"]'
  - '["red", "blue,red", "green,blue"] -> ["blue", "green", "red"]'
  - '["x,y,z", "y"] -> ["x", "y", "z"]'
checks:
  - '[] -> []'
  - '["maple,kite", "market,maple"] -> ["kite", "maple", "market"]'
  - '["garden", "violin,orange,engine", "sky", "violin,orange,sky"] -> ["engine", "garden", "orange", "sky", "violin"]'
  - '["bread,zebra,engine", "ant,engine", "ticket,zebra,ant", "ant"] -> ["ant", "bread", "engine", "ticket", "zebra"]'
  - '["ice,river,cloud", "river", "cloud,bus", "bus"] -> ["bus", "cloud", "ice", "river"]'
  - '["window", "window,sky,ticket"] -> ["sky", "ticket", "window"]'
  - '["quiet,island,ant"] -> ["ant", "island", "quiet"]'
  - '["go,jacket", "market,lamp,pencil", "go", "market,pencil"] -> ["go", "jacket", "lamp", "market", "pencil"]'
  - '["ticket,bridge,garden"] -> ["bridge", "garden", "ticket"]'
  - '["fox,harbour"] -> ["fox", "harbour"]'
  - '["yellow,kite,bridge", "bridge", "yellow"] -> ["bridge", "kite", "yellow"]'
  - '["market,tiger", "yellow,mountain", "tiger"] -> ["market", "mountain", "tiger", "yellow"]'
  - '["kite,window,ticket", "ticket,window,kite", "window,ticket,jacket"] -> ["jacket", "kite", "ticket", "window"]'
  - '["fox,harbour", "river", "fox,lamp,harbour", "island"] -> ["fox", "harbour", "island", "lamp", "river"]'
  - '["bread,quiet,maple", "quiet,bread,maple", "maple,quiet"] -> ["bread", "maple", "quiet"]'
  - '["pencil"] -> ["pencil"]'
  - '["window,library,bus", "rain,bus,library", "library,bus,window", "library,window,bus"] -> ["bus", "library", "rain", "window"]'
  - '["market"] -> ["market"]'
  - '["lamp"] -> ["lamp"]'
  - '["ice,oak,jacket", "bread,kite,jacket", "jacket"] -> ["bread", "ice", "jacket", "kite", "oak"]'
  - '["button", "garden,bread,button"] -> ["bread", "button", "garden"]'
  - '["go,mountain,engine", "go,mountain,engine"] -> ["engine", "go", "mountain"]'
  - '["zebra,rain", "rain", "bus"] -> ["bus", "rain", "zebra"]'
  - '["oak", "bridge,kite", "fox,kite,bridge"] -> ["bridge", "fox", "kite", "oak"]'
  - '["rain,engine", "engine,river", "coffee"] -> ["coffee", "engine", "rain", "river"]'
---
signature: double[] movingAverage(double[] values, int window)
description: Average every run of a given number of neighbouring values.
reference: |
  static double[] movingAverage(double[] values, int window) {
      return IntStream.rangeClosed(0, values.length - window)
              .mapToDouble(i -> Arrays.stream(values, i, i + window).sum() / window)
              .toArray();
  }
examples:
  - '[1.0, 2.0, 3.0, 4.0], 2 -> [1.5, 2.5, 3.5]'
  - '[10.0, 20.0, 60.0, 10.0, 50.0], 3 -> [30.0, 30.0, 40.0]'
  - '[5.0, 7.0], 2 -> [6.0]'
  - '[2.0, 4.0, 9.0, 1.0, 6.0], 4 -> [4.0, 5.0]'
checks:
  - '[3.0, 8.0, 1.0], 1 -> [3.0, 8.0, 1.0]'
  - '[6.5, 4.5, 23.5, 29.0, 15.5, 14.5, -4.5], 2 -> [5.5, 14.0, 26.25, 22.25, 15.0, 5.0]'
  - '[15.0, 24.0, 28.0, 12.5, 28.0, 26.5, 16.5, 21.5], 3 -> [22.333333, 21.5, 22.833333, 22.333333, 23.666667, 21.5]'
  - '[4.0, 25.5, 25.5, 25.0, 19.5, -5.0, 0.5], 5 -> [19.9, 18.1, 13.1]'
  - '[22.5, 5.0, 7.0, 27.0, 7.0, 13.0], 4 -> [15.375, 11.5, 13.5]'
  - '[28.0, 11.5, -2.0, 12.5, 17.0], 2 -> [19.75, 4.75, 5.25, 14.75]'
  - '[25.0, 14.0, 4.5, 15.5, 30.0, 15.5], 4 -> [14.75, 16.0, 16.375]'
  - '[2.0, 5.5, -2.0, 17.5, 27.5, 14.5, 3.5, 7.5], 4 -> [5.75, 12.125, 14.375, 15.75, 13.25]'
  - '[6.5, 3.0, 24.0, 0.0, -4.5, 29.0, 7.5, -3.5], 3 -> [11.166667, 9.0, 6.5, 8.166667, 10.666667, 11.0]'
  - '[-2.0, 6.5, -2.5, 0.5, 5.0, 0.5], 2 -> [2.25, 2.0, -1.0, 2.75, 2.75]'
  - '[11.0, -1.5, 13.0, 9.0, 22.5, 8.0, 28.0, 15.0], 2 -> [4.75, 5.75, 11.0, 15.75, 15.25, 18.0, 21.5]'
  - '[28.5, -4.0, 5.5, 16.5, 19.0], 5 -> [13.1]'
  - '[25.5, 10.0, 23.0, 21.5, 8.0, 4.5, 26.0], 2 -> [17.75, 16.5, 22.25, 14.75, 6.25, 15.25]'
  - '[-2.0, 22.0, 24.5, 12.0, -0.5, 20.0, 14.0], 4 -> [14.125, 14.5, 14.0, 11.375]'
  - '[11.5, 8.5, 6.5, 1.5, 19.5, 2.5], 2 -> [10.0, 7.5, 4.0, 10.5, 11.0]'
  - '[11.0, 23.5, 12.0, 3.0, 5.5, -1.5, 0.0, 5.0], 4 -> [12.375, 11.0, 4.75, 1.75, 2.25]'
  - '[-2.5, 19.0, 2.0, 4.5, 4.0, 28.0, 22.5, 14.0], 3 -> [6.166667, 8.5, 3.5, 12.166667, 18.166667, 21.5]'
  - '[6.5, 2.5, 29.0, -4.0, 27.5], 4 -> [8.5, 13.75]'
  - '[0.5, 1.5, 25.0, 12.5, 3.5, -5.0], 2 -> [1.0, 13.25, 18.75, 8.0, -0.75]'
  - '[19.0, -3.5, 24.0, 26.5, 17.0, 26.5], 3 -> [13.166667, 15.666667, 22.5, 23.333333]'
  - '[10.5, 27.0, 6.0, 22.0, 2.5, 21.5, -5.0], 2 -> [18.75, 16.5, 14.0, 12.25, 12.0, 8.25]'
  - '[16.5, 30.0, 15.0, -3.5, 23.0, 22.5], 4 -> [14.5, 16.125, 14.25]'
  - '[22.0, 7.0, 18.0, 29.0, 12.0, 26.0], 3 -> [15.666667, 18.0, 19.666667, 22.333333]'
  - '[4.5, 27.5, 27.0, 3.5, 8.0, 4.0, 12.5, 1.5], 5 -> [14.1, 14.0, 11.0, 5.9]'
  - '[8.5, 2.5, 5.5, 2.5, 26.0, 7.5, 10.5], 4 -> [4.75, 9.125, 10.375, 11.625]'
---
signature: List<String> linesBeforeFirstBlank(List<String> lines)
description: Take lines up to the first empty one.
reference: |
  static List<String> linesBeforeFirstBlank(List<String> lines) {
      return lines.stream().takeWhile(line -> !line.isEmpty()).toList();
  }
examples:
  - '["From: ann", "To: bob", "", "Hello"] -> ["From: ann", "To: bob"]'
  - '["a", "", "b", "c"] -> ["a"]'
  - '["one", "two"] -> ["one", "two"]'
  - '["title", "intro", "more", "", "end"] -> ["title", "intro", "more"]'
checks:
  - '[] -> []'
  - '["", "x"] -> []'
  - '["x", ""] -> ["x"]'
  - '["a", "", "b", "", "c"] -> ["a"]'
  - '["fox", "zebra", "quiet"] -> ["fox", "zebra", "quiet"]'
  - '["island", "river", "", "", ""] -> ["island", "river"]'
  - '["bread", "button", ""] -> ["bread", "button"]'
  - '["desk", "fox", "library", "ant", "salt", "maple", "violin", ""] -> ["desk", "fox", "library", "ant", "salt", "maple", "violin"]'
  - '["bus", "", "library"] -> ["bus"]'
  - '["quiet", "sky", "", ""] -> ["quiet", "sky"]'
  - '["sky", "", "garden", "umbrella", "north", "pencil", "ice", "market"] -> ["sky"]'
  - '["", "ant", "maple"] -> []'
  - '["maple", "yellow", "lamp", "lamp"] -> ["maple", "yellow", "lamp", "lamp"]'
  - '["lamp", "", "salt", "", "ice", "sky"] -> ["lamp"]'
  - '["", "sky", "ice", "jacket", ""] -> []'
  - '["engine", "", "bread", ""] -> ["engine"]'
  - '["tiger", "stone", ""] -> ["tiger", "stone"]'
  - '["kite", "", "jacket", "umbrella", "market", "zebra", "", "quiet"] -> ["kite"]'
  - '["", "river", "engine", "lamp", "window"] -> []'
  - '["bread", "lamp", "river", "yellow", "orange"] -> ["bread", "lamp", "river", "yellow", "orange"]'
  - '["", "", "cloud", "sky"] -> []'
  - '["north", "ice", "elm", "island", ""] -> ["north", "ice", "elm", "island"]'
  - '["elm", "market", "coffee", "garden", "button", "pencil"] -> ["elm", "market", "coffee", "garden", "button", "pencil"]'
  - '["yellow", "cloud", "kite", "bread", "rain", "", "", "elm"] -> ["yellow", "cloud", "kite", "bread", "rain"]'
  - '["", "north", ""] -> []'
---
signature: List<String> numberLines(List<String> lines)
description: Put its number before each line.
reference: |
  static List<String> numberLines(List<String> lines) {
      return IntStream.range(0, lines.size()).mapToObj(i -> (i + 1) + ". " + lines.get(i)).toList();
  }
examples:
  - '["eggs", "milk"] -> ["1. eggs", "2. milk"]'
  - '["wake up", "eat", "work"] -> ["1. wake up", "2. eat", "3. work"]'
  - '["only"] -> ["1. only"]'
  - '["a", "b", "c", "d"] -> ["1. a", "2. b", "3. c", "4. d"]'
checks:
  - '[] -> []'
  - '["same", "same", "same"] -> ["1. same", "2. same", "3. same"]'
  - '["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"] -> ["1. a", "2. b", "3. c", "4. d", "5. e", "6. f", "7. g", "8. h", "9. i", "10. j", "11. k"]'
  - '["pencil"] -> ["1. pencil"]'
  - '["orange", "pencil", "bread", "river", "violin"] -> ["1. orange", "2. pencil", "3. bread", "4. river", "5. violin"]'
  - '["umbrella", "island", "lamp", "salt", "river"] -> ["1. umbrella", "2. island", "3. lamp", "4. salt", "5. river"]'
  - '["tiger"] -> ["1. tiger"]'
  - '["stone", "umbrella", "harbour", "tiger", "kite"] -> ["1. stone", "2. umbrella", "3. harbour", "4. tiger", "5. kite"]'
  - '["elm", "engine", "stone", "jacket"] -> ["1. elm", "2. engine", "3. stone", "4. jacket"]'
  - '["pencil", "yellow", "tiger", "mountain", "umbrella", "salt"] -> ["1. pencil", "2. yellow", "3. tiger", "4. mountain", "5. umbrella", "6. salt"]'
  - '["stone", "ant"] -> ["1. stone", "2. ant"]'
  - '["button", "bridge"] -> ["1. button", "2. bridge"]'
  - '["bus", "violin", "ant", "window", "tiger", "market"] -> ["1. bus", "2. violin", "3. ant", "4. window", "5. tiger", "6. market"]'
  - '["coffee", "mountain", "river", "maple", "bread"] -> ["1. coffee", "2. mountain", "3. river", "4. maple", "5. bread"]'
  - '["yellow", "tiger", "window"] -> ["1. yellow", "2. tiger", "3. window"]'
  - '["maple", "rain", "zebra", "sky", "window"] -> ["1. maple", "2. rain", "3. zebra", "4. sky", "5. window"]'
  - '["mountain", "rain", "jacket", "library", "go", "window"] -> ["1. mountain", "2. rain", "3. jacket", "4. library", "5. go", "6. window"]'
  - '["market", "quiet", "tiger", "jacket"] -> ["1. market", "2. quiet", "3. tiger", "4. jacket"]'
  - '["violin", "fox", "market"] -> ["1. violin", "2. fox", "3. market"]'
  - '["harbour", "kite"] -> ["1. harbour", "2. kite"]'
  - '["yellow", "harbour"] -> ["1. yellow", "2. harbour"]'
  - '["bus", "window"] -> ["1. bus", "2. window"]'
  - '["engine", "pencil", "cloud"] -> ["1. engine", "2. pencil", "3. cloud"]'
  - '["kite", "elm", "umbrella", "yellow", "coffee"] -> ["1. kite", "2. elm", "3. umbrella", "4. yellow", "5. coffee"]'
  - '["north", "bread", "garden", "harbour", "sky"] -> ["1. north", "2. bread", "3. garden", "4. harbour", "5. sky"]'
---
signature: List<String> allVariants(List<String> colors, List<String> sizes)
description: Combine every item of one list with every item of another.
reference: |
  static List<String> allVariants(List<String> colors, List<String> sizes) {
      return colors.stream()
              .flatMap(color -> sizes.stream().map(size -> color + "-" + size))
              .toList();
  }
examples:
  - '["red", "blue"], ["S", "M"] -> ["red-S", "red-M", "blue-S", "blue-M"]'
  - '["black"], ["S", "M", "L"] -> ["black-S", "black-M", "black-L"]'
  - '["green", "white"], ["XL"] -> ["green-XL", "white-XL"]'
  - '["tan"], ["M"] -> ["tan-M"]'
checks:
  - '[], ["S"] -> []'
  - '["red"], [] -> []'
  - '["gold"], ["XL", "XS", "L"] -> ["gold-XL", "gold-XS", "gold-L"]'
  - '["navy", "gold"], ["38"] -> ["navy-38", "gold-38"]'
  - '["teal", "pink", "gold"], ["XS", "L"] -> ["teal-XS", "teal-L", "pink-XS", "pink-L", "gold-XS", "gold-L"]'
  - '["lime", "gold", "grey"], ["M"] -> ["lime-M", "gold-M", "grey-M"]'
  - '["teal", "lime"], ["XS"] -> ["teal-XS", "lime-XS"]'
  - '["pink", "lime"], ["L", "S", "XL"] -> ["pink-L", "pink-S", "pink-XL", "lime-L", "lime-S", "lime-XL"]'
  - '["teal"], ["M", "42"] -> ["teal-M", "teal-42"]'
  - '["gold"], ["42"] -> ["gold-42"]'
  - '["gold", "pink", "navy"], ["38", "XL", "M"] -> ["gold-38", "gold-XL", "gold-M", "pink-38", "pink-XL", "pink-M", "navy-38", "navy-XL", "navy-M"]'
  - '["gold", "teal"], ["XS", "38", "M"] -> ["gold-XS", "gold-38", "gold-M", "teal-XS", "teal-38", "teal-M"]'
  - '["grey", "gold", "pink"], ["L", "S"] -> ["grey-L", "grey-S", "gold-L", "gold-S", "pink-L", "pink-S"]'
  - '["lime", "grey"], ["42", "38"] -> ["lime-42", "lime-38", "grey-42", "grey-38"]'
  - '["gold", "lime"], ["S", "L", "M"] -> ["gold-S", "gold-L", "gold-M", "lime-S", "lime-L", "lime-M"]'
  - '["navy", "lime", "gold"], ["XL", "42"] -> ["navy-XL", "navy-42", "lime-XL", "lime-42", "gold-XL", "gold-42"]'
  - '["navy"], ["M", "L", "XL"] -> ["navy-M", "navy-L", "navy-XL"]'
  - '["lime", "teal", "navy"], ["M", "XS"] -> ["lime-M", "lime-XS", "teal-M", "teal-XS", "navy-M", "navy-XS"]'
  - '["pink", "lime", "teal"], ["XL", "M", "42"] -> ["pink-XL", "pink-M", "pink-42", "lime-XL", "lime-M", "lime-42", "teal-XL", "teal-M", "teal-42"]'
  - '["pink"], ["S"] -> ["pink-S"]'
  - '["pink"], ["42", "XS", "XL"] -> ["pink-42", "pink-XS", "pink-XL"]'
  - '["lime"], ["M"] -> ["lime-M"]'
  - '["gold", "lime"], ["L", "S"] -> ["gold-L", "gold-S", "lime-L", "lime-S"]'
  - '["navy", "pink"], ["38", "L", "XL"] -> ["navy-38", "navy-L", "navy-XL", "pink-38", "pink-L", "pink-XL"]'
  - '["navy", "teal"], ["S", "L", "XS"] -> ["navy-S", "navy-L", "navy-XS", "teal-S", "teal-L", "teal-XS"]'
---
signature: double weightedAverage(double[] values, double[] weights)
description: Average values by their weights.
reference: |
  static double weightedAverage(double[] values, double[] weights) {
      double sum = IntStream.range(0, values.length).mapToDouble(i -> values[i] * weights[i]).sum();
      return sum / Arrays.stream(weights).sum();
  }
examples:
  - '[80.0, 90.0], [1.0, 3.0] -> 87.5'
  - '[10.0, 20.0, 30.0], [0.5, 0.25, 0.25] -> 17.5'
  - '[4.0, 8.0], [1.0, 1.0] -> 6.0'
  - '[3.0, 5.0, 10.0], [2.0, 2.0, 1.0] -> 5.2'
checks:
  - '[7.0], [4.0] -> 7.0'
  - '[5.0, 100.0], [2.0, 0.0] -> 5.0'
  - '[52.0, 74.0, 55.0], [1.0, 4.0, 1.5] -> 66.230769'
  - '[13.0, 5.0], [4.5, 2.5] -> 10.142857'
  - '[-1.0, -6.0, 59.0, 1.0], [1.5, 2.5, 4.5, 4.5] -> 19.5'
  - '[10.0, 6.0, 29.0], [4.5, 2.0, 1.5] -> 12.5625'
  - '[27.0, 56.0, 26.0, 78.0, 19.0], [1.0, 2.5, 3.5, 0.5, 2.5] -> 34.45'
  - '[30.0, 4.0, -1.0, 56.0, 92.0], [0.5, 4.5, 2.5, 2.5, 3.0] -> 34.346154'
  - '[75.0, 93.0, 6.0], [4.5, 1.5, 3.5] -> 52.421053'
  - '[25.0, 99.0, 99.0, 51.0, 77.0], [5.0, 5.0, 2.5, 5.0, 3.0] -> 66.02439'
  - '[-8.0, -4.0, 83.0], [3.0, 5.0, 1.0] -> 4.333333'
  - '[77.0, 89.0, 26.0], [4.0, 3.0, 0.5] -> 78.4'
  - '[59.0, 27.0, 8.0, 16.0, 41.0], [3.0, 2.0, 4.0, 4.0, 2.5] -> 27.709677'
  - '[82.0, 62.0, -7.0, -8.0], [0.5, 0.5, 4.0, 3.0] -> 2.5'
  - '[32.0, 74.0, 69.0, 83.0, 9.0], [4.0, 3.5, 2.5, 2.0, 3.0] -> 50.166667'
  - '[59.0, 8.0], [0.5, 3.5] -> 14.375'
  - '[7.0, 15.0, 56.0], [5.0, 4.0, 1.5] -> 17.047619'
  - '[94.0, 44.0], [1.5, 1.0] -> 74.0'
  - '[69.0, 42.0, 3.0], [0.5, 0.5, 2.0] -> 20.5'
  - '[11.0, 96.0, -3.0, 4.0, 76.0], [4.5, 4.5, 0.5, 0.5, 0.5] -> 49.52381'
  - '[63.0, 44.0, 74.0, 46.0], [4.5, 1.0, 1.5, 1.0] -> 60.5625'
  - '[24.0, 70.0, 94.0, 3.0, 57.0], [1.0, 2.5, 4.0, 2.5, 0.5] -> 58.190476'
  - '[59.0, 61.0, 96.0, 74.0], [1.0, 5.0, 1.0, 0.5] -> 66.266667'
  - '[60.0, 71.0, 74.0], [5.0, 4.0, 3.0] -> 67.166667'
  - '[60.0, 38.0], [1.0, 1.0] -> 49.0'
---
signature: List<Double> percentagesOfTotal(List<Integer> counts)
description: Express each count as a percentage of their sum.
reference: |
  static List<Double> percentagesOfTotal(List<Integer> counts) {
      int total = counts.stream().mapToInt(count -> count).sum();
      return counts.stream().map(count -> 100.0 * count / total).toList();
  }
examples:
  - '[1, 3] -> [25.0, 75.0]'
  - '[10, 20, 20] -> [20.0, 40.0, 40.0]'
  - '[7] -> [100.0]'
  - '[5, 1, 2] -> [62.5, 12.5, 25.0]'
checks:
  - '[0, 4] -> [0.0, 100.0]'
  - '[2, 2, 2, 2] -> [25.0, 25.0, 25.0, 25.0]'
  - '[3, 22] -> [12.0, 88.0]'
  - '[10, 1, 2, 2, 1] -> [62.5, 6.25, 12.5, 12.5, 6.25]'
  - '[3, 1, 4] -> [37.5, 12.5, 50.0]'
  - '[7, 12, 3, 58] -> [8.75, 15.0, 3.75, 72.5]'
  - '[10, 5, 1, 5, 4] -> [40.0, 20.0, 4.0, 20.0, 16.0]'
  - '[13, 4, 33] -> [26.0, 8.0, 66.0]'
  - '[1, 6, 2, 8, 8] -> [4.0, 24.0, 8.0, 32.0, 32.0]'
  - '[4, 36] -> [10.0, 90.0]'
  - '[4, 46] -> [8.0, 92.0]'
  - '[16, 64] -> [20.0, 80.0]'
  - '[4, 1, 5, 7, 8] -> [16.0, 4.0, 20.0, 28.0, 32.0]'
  - '[2, 10, 4] -> [12.5, 62.5, 25.0]'
  - '[48, 2] -> [96.0, 4.0]'
  - '[3, 17, 20] -> [7.5, 42.5, 50.0]'
  - '[6, 3, 4, 7] -> [30.0, 15.0, 20.0, 35.0]'
  - '[1, 7] -> [12.5, 87.5]'
  - '[2, 18] -> [10.0, 90.0]'
  - '[3, 4, 17, 16] -> [7.5, 10.0, 42.5, 40.0]'
  - '[5, 5, 2, 4] -> [31.25, 31.25, 12.5, 25.0]'
  - '[15, 23, 24, 9, 9] -> [18.75, 28.75, 30.0, 11.25, 11.25]'
  - '[5, 7, 13] -> [20.0, 28.0, 52.0]'
  - '[11, 4, 12, 17, 6] -> [22.0, 8.0, 24.0, 34.0, 12.0]'
  - '[44, 6] -> [88.0, 12.0]'
---
signature: List<Integer> expandPageRanges(String ranges)
description: Expand page ranges such as 1-3,7 into their numbers.
reference: |
  static List<Integer> expandPageRanges(String ranges) {
      List<Integer> pages = new ArrayList<>();
      for (String range : ranges.split(",")) {
          String[] ends = range.split("-");
          int last = Integer.parseInt(ends[ends.length - 1]);
          IntStream.rangeClosed(Integer.parseInt(ends[0]), last).forEach(pages::add);
      }
      return pages;
  }
examples:
  - '"1-3,7" -> [1, 2, 3, 7]'
  - '"5" -> [5]'
  - '"2,4,6" -> [2, 4, 6]'
  - '"10-12,15-16" -> [10, 11, 12, 15, 16]'
checks:
  - '"98-101" -> [98, 99, 100, 101]'
  - '"4-4" -> [4]'
  - '"8-11,29,52-56" -> [8, 9, 10, 11, 29, 52, 53, 54, 55, 56]'
  - '"3" -> [3]'
  - '"23-25,45-46" -> [23, 24, 25, 45, 46]'
  - '"25,50-54,79-82" -> [25, 50, 51, 52, 53, 54, 79, 80, 81, 82]'
  - '"24-25" -> [24, 25]'
  - '"17-18,36-40,60-62" -> [17, 18, 36, 37, 38, 39, 40, 60, 61, 62]'
  - '"1,11-13,14,16-17" -> [1, 11, 12, 13, 14, 16, 17]'
  - '"22-24,28-32,36,41" -> [22, 23, 24, 28, 29, 30, 31, 32, 36, 41]'
  - '"6" -> [6]'
  - '"9,23" -> [9, 23]'
  - '"21-25,28-30,43,60-63" -> [21, 22, 23, 24, 25, 28, 29, 30, 43, 60, 61, 62, 63]'
  - '"4-5,25,31-34,59-60" -> [4, 5, 25, 31, 32, 33, 34, 59, 60]'
  - '"3,26-29,37-41" -> [3, 26, 27, 28, 29, 37, 38, 39, 40, 41]'
  - '"1-4" -> [1, 2, 3, 4]'
  - '"25-28" -> [25, 26, 27, 28]'
  - '"18,43-44,48-49" -> [18, 43, 44, 48, 49]'
  - '"24-28,36" -> [24, 25, 26, 27, 28, 36]'
  - '"22-26,27-31,54-55" -> [22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 54, 55]'
  - '"5-6" -> [5, 6]'
  - '"12-14,17,33-35,59-62" -> [12, 13, 14, 17, 33, 34, 35, 59, 60, 61, 62]'
  - '"15-16,22-24,28-31" -> [15, 16, 22, 23, 24, 28, 29, 30, 31]'
  - '"5-9,18-20,43-44" -> [5, 6, 7, 8, 9, 18, 19, 20, 43, 44]'
  - '"18-22" -> [18, 19, 20, 21, 22]'
