signature: String formatHoursMinutesSeconds(int totalSeconds)
description: Show a number of seconds as HH:MM:SS.
reference: |
  static String formatHoursMinutesSeconds(int totalSeconds) {
      int hours = totalSeconds / 3600;
      return String.format("%02d:%02d:%02d", hours, totalSeconds / 60 % 60, totalSeconds % 60);
  }
examples:
  - '3725 -> "01:02:05"'
  - '59 -> "00:00:59"'
  - '600 -> "00:10:00"'
  - '45296 -> "12:34:56"'
  - '7200 -> "02:00:00"'
checks:
  - '0 -> "00:00:00"'
  - '60 -> "00:01:00"'
  - '3599 -> "00:59:59"'
  - '3600 -> "01:00:00"'
  - '86399 -> "23:59:59"'
  - '9 -> "00:00:09"'
  - '14339 -> "03:58:59"'
  - '9326 -> "02:35:26"'
  - '75434 -> "20:57:14"'
  - '20587 -> "05:43:07"'
  - '40319 -> "11:11:59"'
  - '66500 -> "18:28:20"'
  - '66297 -> "18:24:57"'
  - '65079 -> "18:04:39"'
  - '25658 -> "07:07:38"'
  - '64218 -> "17:50:18"'
  - '5596 -> "01:33:16"'
  - '49505 -> "13:45:05"'
  - '81436 -> "22:37:16"'
  - '69497 -> "19:18:17"'
  - '52221 -> "14:30:21"'
  - '27859 -> "07:44:19"'
  - '40123 -> "11:08:43"'
  - '52599 -> "14:36:39"'
  - '6205 -> "01:43:25"'
---
signature: String fileExtension(String fileName)
description: Get the extension of a file name, or nothing if it has none.
reference: |
  static String fileExtension(String fileName) {
      int dot = fileName.lastIndexOf('.');
      return dot < 0 ? "" : fileName.substring(dot + 1);
  }
examples:
  - '"report.pdf" -> "pdf"'
  - '"photo.jpeg" -> "jpeg"'
  - '"notes.v2.txt" -> "txt"'
  - '"Makefile" -> ""'
  - '"Main.java" -> "java"'
checks:
  - '"a.c" -> "c"'
  - '"LICENSE" -> ""'
  - '"my file.docx" -> "docx"'
  - '"jquery.3.7.min.js" -> "js"'
  - '"song.mp3" -> "mp3"'
  - '"sky.csv" -> "csv"'
  - '"violin.ticket.c" -> "c"'
  - '"window.sky.bus.png" -> "png"'
  - '"bread" -> ""'
  - '"market.pencil.properties" -> "properties"'
  - '"library.north.engine.png" -> "png"'
  - '"bus.sky.library.html" -> "html"'
  - '"garden.cloud.orange.png" -> "png"'
  - '"ticket.tiger.engine.py" -> "py"'
  - '"library.umbrella.bus.properties" -> "properties"'
  - '"desk.jacket.json" -> "json"'
  - '"north.garden.window.py" -> "py"'
  - '"maple.rain.bread.html" -> "html"'
  - '"jacket" -> ""'
  - '"kite.go.garden.csv" -> "csv"'
  - '"yellow" -> ""'
  - '"go.rain.lamp.json" -> "json"'
  - '"sky" -> ""'
  - '"ant" -> ""'
  - '"ant.market.bus.html" -> "html"'
---
signature: String truncateWithEllipsis(String text, int maxLength)
description: Shorten text to a maximum length, ending it with three dots if it was cut.
reference: |
  static String truncateWithEllipsis(String text, int maxLength) {
      return text.length() <= maxLength ? text : text.substring(0, maxLength - 3) + "...";
  }
examples:
  - '"Hello, world", 8 -> "Hello..."'
  - '"short", 10 -> "short"'
  - '"The quick brown fox", 12 -> "The quick..."'
  - '"internationalization", 10 -> "interna..."'
  - '"ok", 5 -> "ok"'
checks:
  - '"exactly", 7 -> "exactly"'
  - '"exactly!", 7 -> "exac..."'
  - '"", 6 -> ""'
  - '"abcdef", 4 -> "a..."'
  - '"almost", 7 -> "almost"'
  - '"orange go", 18 -> "orange go"'
  - '"market button", 12 -> "market bu..."'
  - '"island go", 14 -> "island go"'
  - '"oak maple ant salt", 6 -> "oak..."'
  - '"desk go pencil bridge", 14 -> "desk go pen..."'
  - '"library zebra salt", 15 -> "library zebr..."'
  - '"fox elm", 11 -> "fox elm"'
  - '"violin tiger rain market", 18 -> "violin tiger ra..."'
  - '"kite garden", 7 -> "kite..."'
  - '"jacket coffee ant", 18 -> "jacket coffee ant"'
  - '"oak lamp", 18 -> "oak lamp"'
  - '"oak cloud", 12 -> "oak cloud"'
  - '"violin ice north salt", 11 -> "violin i..."'
  - '"ticket", 17 -> "ticket"'
  - '"yellow elm ice north", 11 -> "yellow e..."'
  - '"fox", 11 -> "fox"'
  - '"zebra tiger", 10 -> "zebra t..."'
  - '"north mountain kite", 6 -> "nor..."'
  - '"market", 16 -> "market"'
  - '"tiger ice", 16 -> "tiger ice"'
---
signature: String formatPercent(double ratio)
description: Show a ratio as a percentage with one decimal.
reference: |
  static String formatPercent(double ratio) {
      return String.format(Locale.US, "%.1f%%", ratio * 100);
  }
examples:
  - '0.256 -> "25.6%"'
  - '0.5 -> "50.0%"'
  - '0.12345 -> "12.3%"'
  - '1.0 -> "100.0%"'
  - '0.0789 -> "7.9%"'
checks:
  - '0.0 -> "0.0%"'
  - '0.001 -> "0.1%"'
  - '1.5 -> "150.0%"'
  - '0.9999 -> "100.0%"'
  - '0.07 -> "7.0%"'
  - '0.7671 -> "76.7%"'
  - '0.9821 -> "98.2%"'
  - '0.0011 -> "0.1%"'
  - '0.9799 -> "98.0%"'
  - '0.8108 -> "81.1%"'
  - '0.4424 -> "44.2%"'
  - '0.0069 -> "0.7%"'
  - '0.2534 -> "25.3%"'
  - '0.6584 -> "65.8%"'
  - '0.077 -> "7.7%"'
  - '0.125 -> "12.5%"'
  - '0.7086 -> "70.9%"'
  - '0.3649 -> "36.5%"'
  - '0.9586 -> "95.9%"'
  - '0.2018 -> "20.2%"'
  - '0.6409 -> "64.1%"'
  - '0.8473 -> "84.7%"'
  - '0.7306 -> "73.1%"'
  - '0.21 -> "21.0%"'
  - '0.9616 -> "96.2%"'
---
signature: List<String> splitAndTrim(String commaSeparated)
description: Split at commas, and drop the spaces around each item.
reference: |
  static List<String> splitAndTrim(String commaSeparated) {
      return Arrays.stream(commaSeparated.split(",")).map(String::trim).toList();
  }
examples:
  - '"a, b, c" -> ["a", "b", "c"]'
  - '"red,green , blue" -> ["red", "green", "blue"]'
  - '" one ,two" -> ["one", "two"]'
  - '"New York, Paris" -> ["New York", "Paris"]'
checks:
  - '"single" -> ["single"]'
  - '"  padded  " -> ["padded"]'
  - '"ice cream ,   hot dog" -> ["ice cream", "hot dog"]'
  - '"  mountain   , harbour oak, violin orange   , zebra " -> ["mountain", "harbour oak", "violin orange", "zebra"]'
  - '" kite,  stone" -> ["kite", "stone"]'
  - '" ice, desk bread,  button,orange   , button violin" -> ["ice", "desk bread", "button", "orange", "button violin"]'
  - '"  bus, coffee   ,  jacket " -> ["bus", "coffee", "jacket"]'
  - '" window garden,  mountain,  zebra tiger, engine garden" -> ["window garden", "mountain", "zebra tiger", "engine garden"]'
  - '" river,  jacket , island ,  bus   ,pencil" -> ["river", "jacket", "island", "bus", "pencil"]'
  - '"button ,  river ,rain,salt, lamp" -> ["button", "river", "rain", "salt", "lamp"]'
  - '"library,rain,  ticket" -> ["library", "rain", "ticket"]'
  - '" fox ,  pencil, go,  mountain salt   " -> ["fox", "pencil", "go", "mountain salt"]'
  - '" yellow   , library window" -> ["yellow", "library window"]'
  - '"  coffee   ,  quiet ant" -> ["coffee", "quiet ant"]'
  - '" engine   , violin   " -> ["engine", "violin"]'
  - '" pencil north, pencil,  elm   " -> ["pencil north", "pencil", "elm"]'
  - '" window   ,  coffee " -> ["window", "coffee"]'
  - '"  tiger lamp,  orange,  kite,pencil ,  kite   " -> ["tiger lamp", "orange", "kite", "pencil", "kite"]'
  - '"oak, mountain   , ice,  bus" -> ["oak", "mountain", "ice", "bus"]'
  - '"quiet ,zebra , harbour maple   ,  bread   " -> ["quiet", "zebra", "harbour maple", "bread"]'
  - '"harbour quiet,  ant   " -> ["harbour quiet", "ant"]'
  - '" jacket " -> ["jacket"]'
  - '"  quiet" -> ["quiet"]'
  - '" library, tiger ,  library " -> ["library", "tiger", "library"]'
  - '" river" -> ["river"]'
