signature: String zeroPad(int number, int width)
description: Pad a number with leading zeros to a given width.
reference: |
  static String zeroPad(int number, int width) {
      return String.format("%0" + width + "d", number);
  }
examples:
  - '42, 5 -> "00042"'
  - '7, 3 -> "007"'
  - '123, 6 -> "000123"'
  - '2024, 4 -> "2024"'
  - '15, 4 -> "0015"'
checks:
  - '0, 3 -> "000"'
  - '5, 1 -> "5"'
  - '100, 3 -> "100"'
  - '9, 10 -> "0000000009"'
  - '29047, 8 -> "00029047"'
  - '60255, 5 -> "60255"'
  - '27, 7 -> "0000027"'
  - '1, 4 -> "0001"'
  - '1118, 4 -> "1118"'
  - '3, 9 -> "000000003"'
  - '954, 6 -> "000954"'
  - '71, 7 -> "0000071"'
  - '640, 7 -> "0000640"'
  - '468, 8 -> "00000468"'
  - '402, 3 -> "402"'
  - '4513, 5 -> "04513"'
  - '561, 9 -> "000000561"'
  - '2661, 7 -> "0002661"'
  - '3511, 7 -> "0003511"'
  - '3682, 7 -> "0003682"'
  - '234, 8 -> "00000234"'
  - '1466, 5 -> "01466"'
  - '79, 9 -> "000000079"'
  - '4, 3 -> "004"'
  - '5787, 4 -> "5787"'
---
signature: String withThousandsSeparators(long number)
description: Put commas between the thousands of a number.
reference: |
  static String withThousandsSeparators(long number) {
      return String.format(Locale.US, "%,d", number);
  }
examples:
  - '1234567 -> "1,234,567"'
  - '1000 -> "1,000"'
  - '950 -> "950"'
  - '48213 -> "48,213"'
checks:
  - '0 -> "0"'
  - '999 -> "999"'
  - '100000 -> "100,000"'
  - '1000000 -> "1,000,000"'
  - '1002003 -> "1,002,003"'
  - '-4500 -> "-4,500"'
  - '-120 -> "-120"'
  - '9876543210 -> "9,876,543,210"'
  - '1778232 -> "1,778,232"'
  - '22861332 -> "22,861,332"'
  - '1633055 -> "1,633,055"'
  - '70188 -> "70,188"'
  - '790452431052 -> "790,452,431,052"'
  - '142206809219 -> "142,206,809,219"'
  - '107 -> "107"'
  - '7033993415 -> "7,033,993,415"'
  - '615962847208 -> "615,962,847,208"'
  - '109 -> "109"'
  - '223 -> "223"'
  - '7577671441 -> "7,577,671,441"'
  - '63373867 -> "63,373,867"'
  - '21539108 -> "21,539,108"'
  - '350258116254 -> "350,258,116,254"'
  - '1964480 -> "1,964,480"'
  - '736827 -> "736,827"'
---
signature: String maskCardNumber(String number)
description: Hide all but the last four digits of a card number.
reference: |
  static String maskCardNumber(String number) {
      int hidden = number.length() - 4;
      return "*".repeat(hidden) + number.substring(hidden);
  }
examples:
  - '"4111222233334444" -> "************4444"'
  - '"5500123456789010" -> "************9010"'
  - '"371449635398431" -> "***********8431"'
  - '"12345678" -> "****5678"'
checks:
  - '"12345" -> "*2345"'
  - '"7777777777777777" -> "************7777"'
  - '"1234123412341234" -> "************1234"'
  - '"385539362362" -> "********2362"'
  - '"12066495421007789" -> "*************7789"'
  - '"7640062390742328303" -> "***************8303"'
  - '"3609202084026298" -> "************6298"'
  - '"409311215925921" -> "***********5921"'
  - '"08895459102" -> "*******9102"'
  - '"583925381946562" -> "***********6562"'
  - '"98140727" -> "****0727"'
  - '"20187408881961" -> "**********1961"'
  - '"348131705437168" -> "***********7168"'
  - '"40947343677673" -> "**********7673"'
  - '"94400233" -> "****0233"'
  - '"11369686" -> "****9686"'
  - '"286723031310658797" -> "**************8797"'
  - '"8830742495197684739" -> "***************4739"'
  - '"36795388" -> "****5388"'
  - '"81870363248" -> "*******3248"'
  - '"7623192" -> "***3192"'
  - '"02637495136551823" -> "*************1823"'
  - '"894415481" -> "*****5481"'
  - '"834216" -> "**4216"'
  - '"796150549061178" -> "***********1178"'
---
signature: String slugify(String title)
description: Turn a title into a slug for a URL.
reference: |
  static String slugify(String title) {
      return title.toLowerCase().replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
  }
examples:
  - '"Hello World" -> "hello-world"'
  - '"Top 10 Java Tips" -> "top-10-java-tips"'
  - '"Ready, Set, Go!" -> "ready-set-go"'
  - '"Why Streams?" -> "why-streams"'
  - '"news" -> "news"'
checks:
  - '"A" -> "a"'
  - '"Java 17: What Changed?" -> "java-17-what-changed"'
  - '"Wait... Really?!" -> "wait-really"'
  - '"Two  Spaces" -> "two-spaces"'
  - '"North Maple" -> "north-maple"'
  - '"RAIN 1222" -> "rain-1222"'
  - '"GO river 66" -> "go-river-66"'
  - '"ticket SALT, BREAD: Ice!" -> "ticket-salt-bread-ice"'
  - '"Bus: violin, oak Orange" -> "bus-violin-oak-orange"'
  - '"Umbrella 1169?" -> "umbrella-1169"'
  - '"north Bridge" -> "north-bridge"'
  - '"Elm: Go" -> "elm-go"'
  - '"umbrella ENGINE: STONE Rain" -> "umbrella-engine-stone-rain"'
  - '"sky ELM Harbour" -> "sky-elm-harbour"'
  - '"Violin: FOX, Sky 1972" -> "violin-fox-sky-1972"'
  - '"cloud north Bus?" -> "cloud-north-bus"'
  - '"harbour 149" -> "harbour-149"'
  - '"RIVER, 590" -> "river-590"'
  - '"garden maple VIOLIN 2017." -> "garden-maple-violin-2017"'
  - '"bus: COFFEE Tiger Pencil?" -> "bus-coffee-tiger-pencil"'
  - '"ISLAND 983!" -> "island-983"'
  - '"OAK, umbrella Violin, 911." -> "oak-umbrella-violin-911"'
  - '"Yellow 1024!" -> "yellow-1024"'
  - '"SALT, stone, Bridge." -> "salt-stone-bridge"'
  - '"Violin, SALT: 750" -> "violin-salt-750"'
---
signature: String capitalizeWords(String sentence)
description: Capitalise the first letter of every word.
reference: |
  static String capitalizeWords(String sentence) {
      return Arrays.stream(sentence.split(" "))
              .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
              .collect(Collectors.joining(" "));
  }
examples:
  - '"hello world" -> "Hello World"'
  - '"the quick brown fox" -> "The Quick Brown Fox"'
  - '"java" -> "Java"'
  - '"new york city" -> "New York City"'
checks:
  - '"a" -> "A"'
  - '"a b c" -> "A B C"'
  - '"Already Done" -> "Already Done"'
  - '"route 66 diner" -> "Route 66 Diner"'
  - '"level level" -> "Level Level"'
  - '"pencil desk bread kite bridge orange" -> "Pencil Desk Bread Kite Bridge Orange"'
  - '"button quiet garden umbrella island elm" -> "Button Quiet Garden Umbrella Island Elm"'
  - '"garden island cloud library salt jacket" -> "Garden Island Cloud Library Salt Jacket"'
  - '"window bread harbour north tiger ice" -> "Window Bread Harbour North Tiger Ice"'
  - '"quiet ant orange oak" -> "Quiet Ant Orange Oak"'
  - '"stone lamp yellow" -> "Stone Lamp Yellow"'
  - '"elm zebra maple" -> "Elm Zebra Maple"'
  - '"river garden tiger" -> "River Garden Tiger"'
  - '"jacket library ant" -> "Jacket Library Ant"'
  - '"yellow oak" -> "Yellow Oak"'
  - '"mountain" -> "Mountain"'
  - '"engine ticket" -> "Engine Ticket"'
  - '"fox umbrella mountain yellow" -> "Fox Umbrella Mountain Yellow"'
  - '"bread" -> "Bread"'
  - '"fox bread pencil" -> "Fox Bread Pencil"'
  - '"sky engine library ticket market" -> "Sky Engine Library Ticket Market"'
  - '"lamp sky window" -> "Lamp Sky Window"'
  - '"coffee ice oak mountain orange pencil" -> "Coffee Ice Oak Mountain Orange Pencil"'
  - '"umbrella sky desk ice" -> "Umbrella Sky Desk Ice"'
  - '"go kite" -> "Go Kite"'
---
signature: String toHexColor(int red, int green, int blue)
description: Write a colour as a hexadecimal string for CSS.
reference: |
  static String toHexColor(int red, int green, int blue) {
      return String.format("#%02X%02X%02X", red, green, blue);
  }
examples:
  - '255, 0, 0 -> "#FF0000"'
  - '255, 165, 0 -> "#FFA500"'
  - '18, 52, 86 -> "#123456"'
  - '200, 200, 200 -> "#C8C8C8"'
checks:
  - '0, 0, 0 -> "#000000"'
  - '255, 255, 255 -> "#FFFFFF"'
  - '1, 2, 3 -> "#010203"'
  - '0, 10, 15 -> "#000A0F"'
  - '16, 0, 255 -> "#1000FF"'
  - '120, 254, 2 -> "#78FE02"'
  - '133, 62, 185 -> "#853EB9"'
  - '242, 177, 232 -> "#F2B1E8"'
  - '39, 246, 221 -> "#27F6DD"'
  - '249, 227, 61 -> "#F9E33D"'
  - '126, 244, 24 -> "#7EF418"'
  - '5, 215, 29 -> "#05D71D"'
  - '42, 158, 168 -> "#2A9EA8"'
  - '238, 45, 3 -> "#EE2D03"'
  - '31, 250, 104 -> "#1FFA68"'
  - '229, 254, 22 -> "#E5FE16"'
  - '159, 110, 209 -> "#9F6ED1"'
  - '14, 220, 142 -> "#0EDC8E"'
  - '178, 103, 20 -> "#B26714"'
  - '82, 173, 20 -> "#52AD14"'
  - '212, 151, 66 -> "#D49742"'
  - '252, 216, 101 -> "#FCD865"'
  - '44, 179, 14 -> "#2CB30E"'
  - '110, 62, 86 -> "#6E3E56"'
  - '229, 64, 27 -> "#E5401B"'
---
signature: Map<String, String> parseQueryString(String query)
description: Read the parameters of a URL's query into a map.
reference: |
  static Map<String, String> parseQueryString(String query) {
      Map<String, String> parameters = new LinkedHashMap<>();
      for (String pair : query.split("&")) {
          String[] parts = pair.split("=");
          parameters.put(parts[0], parts[1]);
      }
      return parameters;
  }
examples:
  - '"page=2&size=20" -> {"page": "2", "size": "20"}'
  - '"q=java" -> {"q": "java"}'
  - '"user=bob&lang=en&debug=true" -> {"user": "bob", "lang": "en", "debug": "true"}'
  - '"id=17&sort=name" -> {"id": "17", "sort": "name"}'
checks:
  - '"a=b" -> {"a": "b"}'
  - '"x=1&y=1&z=1" -> {"x": "1", "y": "1", "z": "1"}'
  - '"file=my-notes.txt&user_id=9" -> {"file": "my-notes.txt", "user_id": "9"}'
  - '"lamp=library&elm=255&ant=49" -> {"lamp": "library", "elm": "255", "ant": "49"}'
  - '"salt=salt&stone=646&kite=river&cloud=973&umbrella=45" -> {"salt": "salt", "stone": "646", "kite": "river", "cloud": "973", "umbrella": "45"}'
  - '"garden=806&desk=240&orange=172&quiet=violin&elm=262" -> {"garden": "806", "desk": "240", "orange": "172", "quiet": "violin", "elm": "262"}'
  - '"kite=yellow" -> {"kite": "yellow"}'
  - '"sky=pencil&elm=jacket&coffee=tiger" -> {"sky": "pencil", "elm": "jacket", "coffee": "tiger"}'
  - '"violin=47&ticket=104" -> {"violin": "47", "ticket": "104"}'
  - '"ice=stone&kite=362&yellow=321&mountain=zebra" -> {"ice": "stone", "kite": "362", "yellow": "321", "mountain": "zebra"}'
  - '"market=979" -> {"market": "979"}'
  - '"ice=711&river=bus" -> {"ice": "711", "river": "bus"}'
  - '"oak=862&north=105&lamp=971&island=175&bridge=394" -> {"oak": "862", "north": "105", "lamp": "971", "island": "175", "bridge": "394"}'
  - '"umbrella=629&quiet=426&yellow=14" -> {"umbrella": "629", "quiet": "426", "yellow": "14"}'
  - '"desk=library&go=stone" -> {"desk": "library", "go": "stone"}'
  - '"ice=696&bus=231&cloud=island&harbour=mountain&market=695" -> {"ice": "696", "bus": "231", "cloud": "island", "harbour": "mountain", "market": "695"}'
  - '"engine=933&orange=elm&lamp=576" -> {"engine": "933", "orange": "elm", "lamp": "576"}'
  - '"desk=748&quiet=salt&garden=jacket&cloud=go&ice=stone" -> {"desk": "748", "quiet": "salt", "garden": "jacket", "cloud": "go", "ice": "stone"}'
  - '"yellow=960&button=171&elm=maple&quiet=59" -> {"yellow": "960", "button": "171", "elm": "maple", "quiet": "59"}'
  - '"cloud=sky" -> {"cloud": "sky"}'
  - '"go=604&rain=376&garden=489&ant=north" -> {"go": "604", "rain": "376", "garden": "489", "ant": "north"}'
  - '"market=138&sky=588&river=garden&ticket=141&rain=garden" -> {"market": "138", "sky": "588", "river": "garden", "ticket": "141", "rain": "garden"}'
  - '"north=garden&oak=ant" -> {"north": "garden", "oak": "ant"}'
  - '"lamp=fox&desk=598" -> {"lamp": "fox", "desk": "598"}'
  - '"umbrella=kite&library=781&quiet=107&oak=946&button=746" -> {"umbrella": "kite", "library": "781", "quiet": "107", "oak": "946", "button": "746"}'
---
signature: List<Integer> extractNumbers(String text)
description: Find all the whole numbers in a piece of text.
reference: |
  static List<Integer> extractNumbers(String text) {
      return Pattern.compile("\\d+").matcher(text).results()
              .map(match -> Integer.valueOf(match.group()))
              .toList();
  }
examples:
  - '"3 apples and 12 pears" -> [3, 12]'
  - '"Order #4521 shipped" -> [4521]'
  - '"room 7, floor 2" -> [7, 2]'
  - '"no numbers here" -> []'
  - '"1920x1080" -> [1920, 1080]'
checks:
  - '"42" -> [42]'
  - '"" -> []'
  - '"a1b22c333" -> [1, 22, 333]'
  - '"0 of 0" -> [0, 0]'
  - '"(67) 6" -> [67, 6]'
  - '"(21) 827 mountain 20" -> [21, 827, 20]'
  - '"cloud jacket" -> []'
  - '"(7) quiet fox (63) river library" -> [7, 63]'
  - '"4kg 112kg (54)" -> [4, 112, 54]'
  - '"fox 180kg quiet (40)" -> [180, 40]'
  - '"355 (72) (89) kite" -> [355, 72, 89]'
  - '"(61) 192kg rain 2 934" -> [61, 192, 2, 934]'
  - '"16 78 7 355kg (28)" -> [16, 78, 7, 355, 28]'
  - '"368kg (21) 3248 101kg 5 (36)" -> [368, 21, 3248, 101, 5, 36]'
  - '"ticket 16 425kg mountain (15)" -> [16, 425, 15]'
  - '"497kg 86kg 56kg 434kg (92)" -> [497, 86, 56, 434, 92]'
  - '"(72) (50)" -> [72, 50]'
  - '"367kg zebra 245kg river market" -> [367, 245]'
  - '"(23) coffee violin 486kg (27)" -> [23, 486, 27]'
  - '"bridge (17) desk river" -> [17]'
  - '"185kg go" -> [185]'
  - '"quiet (24) 187kg desk engine 1" -> [24, 187, 1]'
  - '"78 465kg jacket bridge" -> [78, 465]'
  - '"6145 stone violin (41)" -> [6145, 41]'
  - '"(93) oak 338kg stone 289kg" -> [93, 338, 289]'
---
signature: String joinWithAnd(List<String> items)
description: List items as in a sentence, with commas and a final and.
reference: |
  static String joinWithAnd(List<String> items) {
      int last = items.size() - 1;
      if (last == 0) {
          return items.get(0);
      }
      return String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }
examples:
  - '["red", "green", "blue"] -> "red, green and blue"'
  - '["Tom", "Jerry"] -> "Tom and Jerry"'
  - '["tea"] -> "tea"'
  - '["a", "b", "c", "d"] -> "a, b, c and d"'
checks:
  - '["x", "x", "x"] -> "x, x and x"'
  - '["New York", "Los Angeles"] -> "New York and Los Angeles"'
  - '["Chloe", "Dev", "Vera", "Ada", "Will"] -> "Chloe, Dev, Vera, Ada and Will"'
  - '["pencil", "north", "salt", "coffee", "elm"] -> "pencil, north, salt, coffee and elm"'
  - '["Grace"] -> "Grace"'
  - '["bus", "ant", "orange"] -> "bus, ant and orange"'
  - '["Lena"] -> "Lena"'
  - '["Uma", "Farid", "Will", "Yara"] -> "Uma, Farid, Will and Yara"'
  - '["Ines", "Vera"] -> "Ines and Vera"'
  - '["violin", "bread", "go", "quiet"] -> "violin, bread, go and quiet"'
  - '["Priya"] -> "Priya"'
  - '["bridge", "fox", "yellow", "umbrella"] -> "bridge, fox, yellow and umbrella"'
  - '["bread", "lamp"] -> "bread and lamp"'
  - '["Marco", "Priya", "Ben", "Tariq", "Elena", "Vera"] -> "Marco, Priya, Ben, Tariq, Elena and Vera"'
  - '["ticket"] -> "ticket"'
  - '["ice"] -> "ice"'
  - '["Yara", "Marco", "Sam"] -> "Yara, Marco and Sam"'
  - '["library", "coffee"] -> "library and coffee"'
  - '["zebra", "orange", "mountain", "button", "bridge", "go"] -> "zebra, orange, mountain, button, bridge and go"'
  - '["quiet", "bridge", "ant", "ice", "window"] -> "quiet, bridge, ant, ice and window"'
  - '["Tariq", "Ines", "Vera"] -> "Tariq, Ines and Vera"'
  - '["garden", "river"] -> "garden and river"'
  - '["bread", "ant", "quiet", "pencil"] -> "bread, ant, quiet and pencil"'
  - '["Tariq"] -> "Tariq"'
  - '["Chloe", "Nina"] -> "Chloe and Nina"'
---
signature: String stripHtmlTags(String html)
description: Remove the tags from a piece of HTML.
reference: |
  static String stripHtmlTags(String html) {
      return html.replaceAll("<[^>]*>", "");
  }
examples:
  - '"<b>bold</b>" -> "bold"'
  - '"<p>Hello <i>there</i></p>" -> "Hello there"'
  - '"plain text" -> "plain text"'
  - '"Click <a href=\"/home\">here</a> now" -> "Click here now"'
checks:
  - '"<p></p>" -> ""'
  - '"<b>a</b><b>b</b>" -> "ab"'
  - '"and/or" -> "and/or"'
  - '"" -> ""'
  - '"<em id=top>river bread</em> garden" -> "river bread garden"'
  - '"<li>tiger oak</li>!" -> "tiger oak!"'
  - '"jacket <div id=top>zebra bread</div>" -> "jacket zebra bread"'
  - '"window <b>window tiger</b>" -> "window window tiger"'
  - '"<em>yellow</em>" -> "yellow"'
  - '"orange <em id=top>orange bus</em> rain" -> "orange orange bus rain"'
  - '"<b id=top>rain</b>" -> "rain"'
  - '"<b>elm lamp</b>" -> "elm lamp"'
  - '"kite <p>yellow <i>maple</i></p> jacket" -> "kite yellow maple jacket"'
  - '"yellow <i>river</i>" -> "yellow river"'
  - '"cloud <i id=top>umbrella</i>!" -> "cloud umbrella!"'
  - '"violin <p>oak</p>" -> "violin oak"'
  - '"zebra <div>jacket</div>" -> "zebra jacket"'
  - '"<b>kite bridge</b> river" -> "kite bridge river"'
  - '"<li id=top><i>mountain market</i> elm</li>" -> "mountain market elm"'
  - '"violin <h1 id=top>oak <li>sky <span>cloud jacket</span></li></h1> oak" -> "violin oak sky cloud jacket oak"'
  - '"<span>island rain</span> fox" -> "island rain fox"'
  - '"<h1>orange</h1>" -> "orange"'
  - '"<li id=top>river salt</li>!" -> "river salt!"'
  - '"<p id=top>fox market</p> violin" -> "fox market violin"'
  - '"bridge <h1 id=top>library</h1> tiger" -> "bridge library tiger"'
