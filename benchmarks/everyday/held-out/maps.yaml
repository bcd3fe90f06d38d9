signature: Map<String, Integer> zipToMap(List<String> keys, List<Integer> values)
description: Make a map from a list of keys and a list of values.
reference: |
  static Map<String, Integer> zipToMap(List<String> keys, List<Integer> values) {
      Map<String, Integer> map = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
          map.put(keys.get(i), values.get(i));
      }
      return map;
  }
examples:
  - '["a", "b"], [1, 2] -> {"a": 1, "b": 2}'
  - '["width", "height", "depth"], [80, 40, 15] -> {"width": 80, "height": 40, "depth": 15}'
  - '["age"], [33] -> {"age": 33}'
  - '["x", "y"], [9, 4] -> {"x": 9, "y": 4}'
checks:
  - '[], [] -> {}'
  - '["p", "q"], [5, 5] -> {"p": 5, "q": 5}'
  - '["bread"], [14] -> {"bread": 14}'
  - '["bread", "garden", "lamp", "ticket", "yellow"], [6, 24, 19, -2, 7] -> {"bread": 6, "garden": 24, "lamp": 19, "ticket": -2, "yellow": 7}'
  - '["coffee", "violin", "garden", "tiger"], [28, 2, 12, 23] -> {"coffee": 28, "violin": 2, "garden": 12, "tiger": 23}'
  - '["cloud", "orange", "engine"], [11, 29, 38] -> {"cloud": 11, "orange": 29, "engine": 38}'
  - '["rain", "violin", "quiet"], [36, 6, 14] -> {"rain": 36, "violin": 6, "quiet": 14}'
  - '["mountain"], [17] -> {"mountain": 17}'
  - '["sky", "button", "north", "salt"], [14, 15, 31, 14] -> {"sky": 14, "button": 15, "north": 31, "salt": 14}'
  - '["coffee", "river", "pencil"], [18, 38, 25] -> {"coffee": 18, "river": 38, "pencil": 25}'
  - '["window", "maple", "island", "oak"], [38, 17, 19, -1] -> {"window": 38, "maple": 17, "island": 19, "oak": -1}'
  - '["bus", "button", "pencil", "violin"], [-1, 1, -1, 40] -> {"bus": -1, "button": 1, "pencil": -1, "violin": 40}'
  - '["bridge", "oak", "salt", "river"], [9, 5, 1, 6] -> {"bridge": 9, "oak": 5, "salt": 1, "river": 6}'
  - '["island", "pencil"], [37, 32] -> {"island": 37, "pencil": 32}'
  - '["quiet", "maple"], [1, -2] -> {"quiet": 1, "maple": -2}'
  - '["ticket", "desk", "zebra", "orange", "stone"], [36, 31, 29, 14, 30] -> {"ticket": 36, "desk": 31, "zebra": 29, "orange": 14, "stone": 30}'
  - '["maple", "harbour", "lamp", "island"], [25, 21, -2, 17] -> {"maple": 25, "harbour": 21, "lamp": -2, "island": 17}'
  - '["harbour", "ticket", "fox", "sky"], [26, 33, 0, 38] -> {"harbour": 26, "ticket": 33, "fox": 0, "sky": 38}'
  - '["engine", "north"], [-2, 22] -> {"engine": -2, "north": 22}'
  - '["garden", "ant", "button", "violin", "salt"], [6, -1, 21, 9, 2] -> {"garden": 6, "ant": -1, "button": 21, "violin": 9, "salt": 2}'
  - '["go"], [13] -> {"go": 13}'
  - '["library", "bus", "salt", "garden"], [20, 4, 28, 38] -> {"library": 20, "bus": 4, "salt": 28, "garden": 38}'
  - '["elm"], [36] -> {"elm": 36}'
  - '["desk", "stone"], [22, 18] -> {"desk": 22, "stone": 18}'
  - '["library", "mountain"], [8, 31] -> {"library": 8, "mountain": 31}'
---
signature: Map<String, Integer> totalByCategory(List<String> categories, List<Integer> amounts)
description: Add up amounts for each category.
reference: |
  static Map<String, Integer> totalByCategory(List<String> categories, List<Integer> amounts) {
      Map<String, Integer> sums = new HashMap<>();
      for (int i = 0; i < categories.size(); i++) {
          sums.merge(categories.get(i), amounts.get(i), Integer::sum);
      }
      return sums;
  }
examples:
  - '["food", "rent", "food"], [20, 500, 15] -> {"rent": 500, "food": 35}'
  - '["a", "b"], [1, 2] -> {"a": 1, "b": 2}'
  - '["fuel", "fuel"], [40, 35] -> {"fuel": 75}'
  - '["x", "y", "x", "y"], [3, 10, 4, 20] -> {"x": 7, "y": 30}'
checks:
  - '[], [] -> {}'
  - '["k", "k", "k"], [5, 5, 5] -> {"k": 15}'
  - '["rain", "rain", "rain"], [9, 67, 28] -> {"rain": 104}'
  - '["ice", "cloud", "coffee", "ice", "coffee", "cloud", "cloud"], [9, 19, 13, 37, 56, 33, 12] -> {"cloud": 64, "coffee": 69, "ice": 46}'
  - '["button", "orange"], [36, 66] -> {"orange": 66, "button": 36}'
  - '["ticket", "ticket", "cloud", "ticket"], [-7, 32, 44, 50] -> {"cloud": 44, "ticket": 75}'
  - '["oak", "yellow", "jacket", "oak", "yellow"], [45, 68, 69, 25, 55] -> {"yellow": 123, "oak": 70, "jacket": 69}'
  - '["violin", "violin"], [85, 90] -> {"violin": 175}'
  - '["north", "north", "north", "north", "north", "north"], [50, 46, -8, 73, 51, 86] -> {"north": 298}'
  - '["island", "oak", "oak", "island"], [71, 50, 12, 72] -> {"island": 143, "oak": 62}'
  - '["fox", "fox", "fox", "mountain", "mountain", "cloud"], [88, -7, 24, 68, 77, 32] -> {"cloud": 32, "mountain": 145, "fox": 105}'
  - '["north", "north"], [35, 79] -> {"north": 114}'
  - '["market", "market", "market", "kite"], [87, 82, 8, 28] -> {"market": 177, "kite": 28}'
  - '["orange", "island", "island", "orange", "desk"], [36, 36, 42, 84, 14] -> {"orange": 120, "island": 78, "desk": 14}'
  - '["desk", "harbour", "desk", "desk", "harbour", "desk", "lamp"], [66, 19, 46, -7, 62, 46, -3] -> {"harbour": 81, "desk": 151, "lamp": -3}'
  - '["zebra", "kite", "zebra", "tiger", "zebra"], [54, 84, 68, 41, 39] -> {"zebra": 161, "tiger": 41, "kite": 84}'
  - '["maple", "window", "window", "maple"], [74, -10, 8, 63] -> {"maple": 137, "window": -2}'
  - '["cloud", "elm"], [19, 49] -> {"cloud": 19, "elm": 49}'
  - '["mountain", "bus", "kite"], [85, 29, -1] -> {"bus": 29, "mountain": 85, "kite": -1}'
  - '["jacket", "salt", "salt", "jacket", "jacket", "salt"], [63, -10, 88, -6, 6, 89] -> {"salt": 167, "jacket": 63}'
  - '["button", "cloud", "cloud", "button"], [38, 20, 66, 79] -> {"cloud": 86, "button": 117}'
  - '["sky", "sky"], [59, 68] -> {"sky": 127}'
  - '["coffee", "coffee", "ant", "ant", "coffee", "ant"], [69, 52, 22, 64, -5, 36] -> {"ant": 122, "coffee": 116}'
  - '["desk", "desk", "desk", "garden"], [25, 45, 38, 83] -> {"desk": 108, "garden": 83}'
  - '["north", "north", "north", "zebra", "north"], [8, 5, 65, 19, 54] -> {"zebra": 19, "north": 132}'
---
signature: void decrementOrRemove(Map<String, Integer> stock, String item)
description: Lower a count by one, and remove the key when it reaches zero.
reference: |
  static void decrementOrRemove(Map<String, Integer> stock, String item) {
      stock.computeIfPresent(item, (key, count) -> count > 1 ? count - 1 : null);
  }
examples:
  - '{"apple": 3, "pear": 1}, "apple" -> {"apple": 2, "pear": 1}'
  - '{"apple": 3, "pear": 1}, "pear" -> {"apple": 3}'
  - '{"pen": 10}, "pen" -> {"pen": 9}'
  - '{"pen": 10}, "ink" -> {"pen": 10}'
  - '{"cup": 1}, "cup" -> {}'
checks:
  - '{}, "x" -> {}'
  - '{"a": 2, "b": 2}, "b" -> {"a": 2, "b": 1}'
  - '{"bread": 49, "engine": 1}, "north" -> {"bread": 49, "engine": 1}'
  - '{"jacket": 1, "bread": 1, "tiger": 3, "quiet": 2}, "jacket" -> {"bread": 1, "tiger": 3, "quiet": 2}'
  - '{"salt": 101}, "salt" -> {"salt": 100}'
  - '{"library": 81}, "window" -> {"library": 81}'
  - '{"oak": 2, "sky": 6, "market": 120, "salt": 1}, "sky" -> {"oak": 2, "sky": 5, "market": 120, "salt": 1}'
  - '{"fox": 123, "cloud": 1}, "fox" -> {"fox": 122, "cloud": 1}'
  - '{"harbour": 93, "window": 3, "rain": 1}, "window" -> {"harbour": 93, "window": 2, "rain": 1}'
  - '{"tiger": 2, "engine": 2, "rain": 1}, "yellow" -> {"tiger": 2, "engine": 2, "rain": 1}'
  - '{"stone": 1, "oak": 1, "river": 1, "coffee": 1}, "river" -> {"stone": 1, "oak": 1, "coffee": 1}'
  - '{"go": 1, "ant": 175}, "ant" -> {"go": 1, "ant": 174}'
  - '{"desk": 1, "sky": 1}, "desk" -> {"sky": 1}'
  - '{"river": 1, "mountain": 1}, "river" -> {"mountain": 1}'
  - '{"market": 1, "orange": 1, "elm": 1}, "market" -> {"orange": 1, "elm": 1}'
  - '{"desk": 1, "stone": 3, "ant": 3}, "desk" -> {"stone": 3, "ant": 3}'
  - '{"rain": 26}, "rain" -> {"rain": 25}'
  - '{"ice": 1, "engine": 3}, "ice" -> {"engine": 3}'
  - '{"tiger": 2, "salt": 1, "market": 1, "mountain": 26}, "tiger" -> {"tiger": 1, "salt": 1, "market": 1, "mountain": 26}'
  - '{"engine": 1, "elm": 2, "quiet": 1, "stone": 80}, "stone" -> {"engine": 1, "elm": 2, "quiet": 1, "stone": 79}'
  - '{"ticket": 107, "desk": 3}, "ticket" -> {"ticket": 106, "desk": 3}'
  - '{"maple": 108, "window": 3, "stone": 1, "engine": 2}, "window" -> {"maple": 108, "window": 2, "stone": 1, "engine": 2}'
  - '{"orange": 3}, "orange" -> {"orange": 2}'
  - '{"ant": 90}, "ant" -> {"ant": 89}'
  - '{"sky": 2, "yellow": 169}, "sky" -> {"sky": 1, "yellow": 169}'
---
signature: Map<String, Double> averagePerStudent(Map<String, List<Integer>> grades)
description: Average each key's list of numbers.
reference: |
  static Map<String, Double> averagePerStudent(Map<String, List<Integer>> grades) {
      Map<String, Double> averages = new HashMap<>();
      grades.forEach((name, own) ->
              averages.put(name, own.stream().mapToInt(grade -> grade).average().orElseThrow()));
      return averages;
  }
examples:
  - '{"ann": [80, 90], "bob": [70]} -> {"ann": 85.0, "bob": 70.0}'
  - '{"cy": [1, 2]} -> {"cy": 1.5}'
  - '{"dee": [60, 70, 95], "eve": [100, 50]} -> {"dee": 75.0, "eve": 75.0}'
  - '{"al": [4, 4, 5, 6]} -> {"al": 4.75}'
checks:
  - '{} -> {}'
  - '{"Uma": [72, 99, 43, 72, 70], "Yara": [62, 92, 15, 26], "Ines": [35]} -> {"Ines": 35.0, "Uma": 71.2, "Yara": 48.75}'
  - '{"Hugo": [66, 4], "Tariq": [91]} -> {"Tariq": 91.0, "Hugo": 35.0}'
  - '{"Quinn": [36], "Sam": [76, 97], "Zoe": [98]} -> {"Zoe": 98.0, "Quinn": 36.0, "Sam": 86.5}'
  - '{"Jun": [92, 81, 82, 35, 58], "Will": [29, 41, 49], "Hugo": [24, 21, 36, 84]} -> {"Jun": 69.6, "Hugo": 41.25, "Will": 39.666667}'
  - '{"Vera": [89, 13, 21, 6], "Rosa": [83, 29, 20, 27, 1]} -> {"Vera": 32.25, "Rosa": 32.0}'
  - '{"Tariq": [88, 29, 90]} -> {"Tariq": 69.0}'
  - '{"Jun": [12]} -> {"Jun": 12.0}'
  - '{"Priya": [49], "Vera": [2, 35, 76, 55]} -> {"Priya": 49.0, "Vera": 42.0}'
  - '{"Zoe": [60, 82, 47, 53], "Hugo": [62, 65], "Lena": [76]} -> {"Zoe": 60.5, "Hugo": 63.5, "Lena": 76.0}'
  - '{"Dev": [86, 43, 17, 38, 100]} -> {"Dev": 56.8}'
  - '{"Tariq": [22, 0, 50, 80, 25], "Rosa": [98, 52, 62, 61], "Hugo": [95, 19, 75]} -> {"Tariq": 35.4, "Hugo": 63.0, "Rosa": 68.25}'
  - '{"Kofi": [51, 15]} -> {"Kofi": 33.0}'
  - '{"Marco": [61, 36, 78, 67], "Dev": [77, 45, 68, 8], "Rosa": [14, 76, 93, 69]} -> {"Marco": 60.5, "Dev": 49.5, "Rosa": 63.0}'
  - '{"Quinn": [96]} -> {"Quinn": 96.0}'
  - '{"Ines": [84]} -> {"Ines": 84.0}'
  - '{"Elena": [89], "Chloe": [94, 24, 15], "Nina": [22, 77, 78, 3, 85]} -> {"Nina": 53.0, "Chloe": 44.333333, "Elena": 89.0}'
  - '{"Quinn": [59, 90, 78]} -> {"Quinn": 75.666667}'
  - '{"Vera": [27, 96]} -> {"Vera": 61.5}'
  - '{"Omar": [13, 23], "Dev": [77]} -> {"Dev": 77.0, "Omar": 18.0}'
  - '{"Vera": [98, 69, 45]} -> {"Vera": 70.666667}'
  - '{"Rosa": [22, 69, 3, 66, 73], "Sam": [14], "Will": [43, 32, 79, 37]} -> {"Will": 47.75, "Rosa": 46.6, "Sam": 14.0}'
  - '{"Sam": [21, 6], "Elena": [36, 0, 75, 62, 83], "Ada": [38, 96, 58, 60]} -> {"Sam": 13.5, "Elena": 51.2, "Ada": 63.0}'
  - '{"Hugo": [85, 37], "Dev": [65]} -> {"Dev": 65.0, "Hugo": 61.0}'
  - '{"Quinn": [86]} -> {"Quinn": 86.0}'
---
signature: Map<Boolean, List<Integer>> partitionByPassMark(List<Integer> scores, int passMark)
description: Split scores into those that reach a mark and those that do not.
reference: |
  static Map<Boolean, List<Integer>> partitionByPassMark(List<Integer> scores, int passMark) {
      return scores.stream().collect(Collectors.partitioningBy(score -> score >= passMark));
  }
examples:
  - '[45, 80, 62, 30], 50 -> {"false": [45, 30], "true": [80, 62]}'
  - '[70, 55, 60], 60 -> {"false": [55], "true": [70, 60]}'
  - '[9, 2, 7, 4], 5 -> {"false": [2, 4], "true": [9, 7]}'
  - '[90, 95], 40 -> {"false": [], "true": [90, 95]}'
checks:
  - '[], 50 -> {"false": [], "true": []}'
  - '[1, 2], 10 -> {"false": [1, 2], "true": []}'
  - '[5, 5, 4], 5 -> {"false": [4], "true": [5, 5]}'
  - '[52, 36, 83, 57, 4, 52, 84], 50 -> {"false": [36, 4], "true": [52, 83, 57, 52, 84]}'
  - '[29, 75, 95], 29 -> {"false": [], "true": [29, 75, 95]}'
  - '[10, 79, 57, 67, 75, 12], 10 -> {"false": [], "true": [10, 79, 57, 67, 75, 12]}'
  - '[73, 81], 23 -> {"false": [], "true": [73, 81]}'
  - '[69, 64, 0, 72, 53], 67 -> {"false": [64, 0, 53], "true": [69, 72]}'
  - '[95, 18], 43 -> {"false": [18], "true": [95]}'
  - '[30, 87, 47, 100, 65, 83, 3], 87 -> {"false": [30, 47, 65, 83, 3], "true": [87, 100]}'
  - '[82, 12, 59, 52], 75 -> {"false": [12, 59, 52], "true": [82]}'
  - '[93, 76], 76 -> {"false": [], "true": [93, 76]}'
  - '[11, 28, 97], 97 -> {"false": [11, 28], "true": [97]}'
  - '[13, 4, 47, 52, 1], 76 -> {"false": [13, 4, 47, 52, 1], "true": []}'
  - '[37, 9, 88, 59, 32, 59], 59 -> {"false": [37, 9, 32], "true": [88, 59, 59]}'
  - '[76, 69], 76 -> {"false": [69], "true": [76]}'
  - '[36, 51, 13, 40, 96, 35, 93], 96 -> {"false": [36, 51, 13, 40, 35, 93], "true": [96]}'
  - '[48, 81, 29], 81 -> {"false": [48, 29], "true": [81]}'
  - '[8, 55, 5, 68, 69, 25, 16], 55 -> {"false": [8, 5, 25, 16], "true": [55, 68, 69]}'
  - '[9, 37], 9 -> {"false": [], "true": [9, 37]}'
  - '[22, 67, 73, 4], 27 -> {"false": [22, 4], "true": [67, 73]}'
  - '[20, 85, 99, 45, 36], 99 -> {"false": [20, 85, 45, 36], "true": [99]}'
  - '[51, 9, 42, 98, 26, 84], 47 -> {"false": [9, 42, 26], "true": [51, 98, 84]}'
  - '[5, 55, 57, 62], 35 -> {"false": [5], "true": [55, 57, 62]}'
  - '[70, 73, 49, 18], 49 -> {"false": [18], "true": [70, 73, 49]}'
