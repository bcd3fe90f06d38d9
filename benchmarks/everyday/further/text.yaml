signature: String initials(String fullName)
reference: 'static String initials(String fullName) { StringBuilder b = new StringBuilder(); for (String p : fullName.split(" ")) b.append(p.charAt(0)).append(''.''); return b.toString(); }'
examples:
- '"Dev Silva" -> "D.S."'
- '"Elif Berg" -> "E.B."'
- '"Greta Tanaka" -> "G.T."'
- '"Dev Tanaka" -> "D.T."'
checks:
- '"Ana Tanaka" -> "A.T."'
- '"Farid Okafor" -> "F.O."'
- '"Ines Tanaka" -> "I.T."'
- '"Bruno Berg" -> "B.B."'
- '"Jo Berg" -> "J.B."'
- '"Ines Novak" -> "I.N."'
- '"Jo Kim" -> "J.K."'
- '"Bruno Silva" -> "B.S."'
- '"Ana Kim" -> "A.K."'
- '"Hugo Silva" -> "H.S."'
- '"Bruno Kim" -> "B.K."'
- '"Jo Tanaka" -> "J.T."'
- '"Farid Silva" -> "F.S."'
- '"Greta Kim" -> "G.K."'
- '"Ana Silva" -> "A.S."'
---
signature: String centerText(String text, int width)
reference: static String centerText(String text, int width) { int left = (width - text.length()) / 2; return " ".repeat(left) + text + " ".repeat(width - text.length() - left); }
examples:
- '"window", 12 -> "   window   "'
- '"moon", 14 -> "     moon     "'
- '"kite", 9 -> "  kite   "'
- '"kite", 10 -> "   kite   "'
- '"train", 14 -> "    train     "'
- '"bread", 13 -> "    bread    "'
checks:
- '"train", 12 -> "   train    "'
- '"window", 10 -> "  window  "'
- '"piano", 13 -> "    piano    "'
- '"tiger", 14 -> "    tiger     "'
- '"apple", 10 -> "  apple   "'
- '"moon", 10 -> "   moon   "'
- '"lamp", 13 -> "    lamp     "'
- '"book", 10 -> "   book   "'
- '"river", 13 -> "    river    "'
- '"bread", 12 -> "   bread    "'
- '"cloud", 10 -> "  cloud   "'
- '"garden", 12 -> "   garden   "'
- '"kite", 14 -> "     kite     "'
- '"stone", 13 -> "    stone    "'
- '"tiger", 10 -> "  tiger   "'
---
signature: String maskEmail(String email)
reference: static String maskEmail(String email) { return email.charAt(0) + "***" + email.substring(email.indexOf('@')); }
examples:
- '"greta77@apple.example" -> "g***@apple.example"'
- '"greta77@lamp.example" -> "g***@lamp.example"'
- '"jo77@window.example" -> "j***@window.example"'
- '"greta@cat.example" -> "g***@cat.example"'
- '"elif.k@pencil.example" -> "e***@pencil.example"'
checks:
- '"ines77@piano.example" -> "i***@piano.example"'
- '"bruno.k@garden.example" -> "b***@garden.example"'
- '"elif.k@river.example" -> "e***@river.example"'
- '"dev@tiger.example" -> "d***@tiger.example"'
- '"hugo.k@pencil.example" -> "h***@pencil.example"'
- '"bruno@piano.example" -> "b***@piano.example"'
- '"ana.k@fox.example" -> "a***@fox.example"'
- '"elif@garden.example" -> "e***@garden.example"'
- '"ines.k@cat.example" -> "i***@cat.example"'
- '"chloe.k@piano.example" -> "c***@piano.example"'
- '"dev.k@garden.example" -> "d***@garden.example"'
- '"elif77@window.example" -> "e***@window.example"'
- '"elif.k@piano.example" -> "e***@piano.example"'
- '"elif77@cat.example" -> "e***@cat.example"'
- '"elif77@book.example" -> "e***@book.example"'
---
signature: String ordinal(int n)
reference: static String ordinal(int n) { if (n % 100 / 10 == 1) return n + "th"; return n + switch (n % 10) { case 1 -> "st"; case 2 -> "nd"; case 3 -> "rd"; default -> "th"; }; }
examples:
- 12 -> "12th"
- 4 -> "4th"
- 11 -> "11th"
- 3 -> "3rd"
checks:
- 80 -> "80th"
- 1 -> "1st"
- 23 -> "23rd"
- 21 -> "21st"
- 22 -> "22nd"
- 13 -> "13th"
- 33 -> "33rd"
- 2 -> "2nd"
- 47 -> "47th"
- 58 -> "58th"
- 91 -> "91st"
---
signature: String pluralize(int count, String noun)
reference: 'static String pluralize(int count, String noun) { return count + " " + noun + (count == 1 ? "" : "s"); }'
examples:
- 0, "window" -> "0 windows"
- 0, "lamp" -> "0 lamps"
- 1, "garden" -> "1 garden"
- 1, "book" -> "1 book"
- 8, "book" -> "8 books"
checks:
- 18, "tiger" -> "18 tigers"
- 1, "moon" -> "1 moon"
- 1, "cat" -> "1 cat"
- 0, "cat" -> "0 cats"
- 0, "orange" -> "0 oranges"
- 1, "tiger" -> "1 tiger"
- 0, "moon" -> "0 moons"
- 1, "river" -> "1 river"
- 1, "pencil" -> "1 pencil"
- 1, "train" -> "1 train"
- 12, "bread" -> "12 breads"
- 1, "stone" -> "1 stone"
- 24, "orange" -> "24 oranges"
- 0, "piano" -> "0 pianos"
- 1, "window" -> "1 window"
---
signature: String runLengthEncode(String text)
reference: static String runLengthEncode(String text) { StringBuilder b = new StringBuilder(); for (int i = 0, j = 0; i < text.length(); i = j) { while (j < text.length() && text.charAt(j) == text.charAt(i)) j++; b.append(text.charAt(i)).append(j - i); } return b.toString(); }
examples:
- '"xxddddaaac" -> "x2d4a3c1"'
- '"acccxx" -> "a1c3x2"'
- '"cbaww" -> "c1b1a1w2"'
- '"xxxxccccbbb" -> "x4c4b3"'
- '"bbwwwcccc" -> "b2w3c4"'
- '"dddxxxw" -> "d3x3w1"'
checks:
- '"xxxxbbbddaaaa" -> "x4b3d2a4"'
- '"w" -> "w1"'
- '"cbwww" -> "c1b1w3"'
- '"aaaa" -> "a4"'
- '"xxxxbb" -> "x4b2"'
- '"bbb" -> "b3"'
- '"a" -> "a1"'
- '"xbaaaa" -> "x1b1a4"'
- '"dwwwbbb" -> "d1w3b3"'
- '"bbbbwwwwdddaa" -> "b4w4d3a2"'
- '"dddxxxwbbbb" -> "d3x3w1b4"'
- '"wwww" -> "w4"'
- '"aaacwwwxxx" -> "a3c1w3x3"'
- '"bbbb" -> "b4"'
- '"xxxxbaaaa" -> "x4b1a4"'
---
signature: int compareVersions(String a, String b)
reference: static int compareVersions(String a, String b) { return Integer.signum(Arrays.compare(Arrays.stream(a.split("\\.")).mapToInt(Integer::parseInt).toArray(), Arrays.stream(b.split("\\.")).mapToInt(Integer::parseInt).toArray())); }
examples:
- '"2.9.1", "2.0.3" -> 1'
- '"1.2.0", "2.9.0" -> -1'
- '"2.9.11", "2.9.11" -> 0'
- '"2.9.0", "1.9.0" -> 1'
- '"1.10.0", "2.10.3" -> -1'
- '"1.12.3", "1.12.0" -> 1'
checks:
- '"1.0.1", "1.0.11" -> -1'
- '"2.12.0", "2.9.0" -> 1'
- '"2.2.1", "2.9.0" -> -1'
- '"2.0.1", "1.9.3" -> 1'
- '"1.12.3", "2.2.0" -> -1'
- '"1.12.1", "1.2.3" -> 1'
- '"1.0.11", "1.2.0" -> -1'
- '"2.10.3", "2.0.1" -> 1'
- '"1.10.3", "2.10.1" -> -1'
- '"2.9.1", "2.2.0" -> 1'
- '"1.10.11", "2.9.3" -> -1'
- '"2.10.1", "2.2.3" -> 1'
- '"1.9.1", "2.2.0" -> -1'
- '"2.9.0", "2.2.1" -> 1'
- '"2.2.0", "2.12.0" -> -1'
---
signature: int parseClockSeconds(String clock)
reference: static int parseClockSeconds(String clock) { String[] p = clock.split(":"); return Integer.parseInt(p[0]) * 3600 + Integer.parseInt(p[1]) * 60 + Integer.parseInt(p[2]); }
examples:
- '"09:31:49" -> 34309'
- '"00:02:17" -> 137'
- '"19:19:57" -> 69597'
- '"19:23:28" -> 69808'
- '"21:55:45" -> 78945'
checks:
- '"10:39:16" -> 38356'
- '"19:15:05" -> 69305'
- '"05:58:26" -> 21506'
- '"12:50:34" -> 46234'
- '"04:07:47" -> 14867'
- '"10:58:36" -> 39516'
- '"00:58:20" -> 3500'
- '"23:57:06" -> 86226'
- '"12:56:11" -> 46571'
- '"20:53:18" -> 75198'
- '"13:05:44" -> 47144'
- '"00:27:30" -> 1650'
- '"04:19:42" -> 15582'
- '"00:30:55" -> 1855'
- '"14:50:08" -> 53408'
---
signature: String lastCommaFirst(String fullName)
reference: static String lastCommaFirst(String fullName) { String[] p = fullName.split(" "); return p[1] + ", " + p[0]; }
examples:
- '"Jo Kim" -> "Kim, Jo"'
- '"Farid Novak" -> "Novak, Farid"'
- '"Farid Tanaka" -> "Tanaka, Farid"'
- '"Bruno Berg" -> "Berg, Bruno"'
- '"Hugo Kim" -> "Kim, Hugo"'
- '"Ines Silva" -> "Silva, Ines"'
checks:
- '"Dev Okafor" -> "Okafor, Dev"'
- '"Jo Berg" -> "Berg, Jo"'
- '"Hugo Berg" -> "Berg, Hugo"'
- '"Hugo Tanaka" -> "Tanaka, Hugo"'
- '"Elif Novak" -> "Novak, Elif"'
- '"Dev Kim" -> "Kim, Dev"'
- '"Dev Novak" -> "Novak, Dev"'
- '"Chloe Berg" -> "Berg, Chloe"'
- '"Dev Silva" -> "Silva, Dev"'
- '"Elif Berg" -> "Berg, Elif"'
- '"Farid Silva" -> "Silva, Farid"'
- '"Ana Berg" -> "Berg, Ana"'
- '"Bruno Tanaka" -> "Tanaka, Bruno"'
- '"Greta Kim" -> "Kim, Greta"'
- '"Elif Tanaka" -> "Tanaka, Elif"'
---
signature: String groupInFours(String digits)
reference: static String groupInFours(String digits) { return digits.replaceAll("(.{4})(?!$)", "$1 "); }
examples:
- '"3465695" -> "3465 695"'
- '"46772902" -> "4677 2902"'
- '"909779058695183" -> "9097 7905 8695 183"'
- '"286790" -> "2867 90"'
- '"190133722190" -> "1901 3372 2190"'
- '"417291" -> "4172 91"'
checks:
- '"627453596416753" -> "6274 5359 6416 753"'
- '"595513351362" -> "5955 1335 1362"'
- '"731445568936" -> "7314 4556 8936"'
- '"2924195" -> "2924 195"'
- '"943702" -> "9437 02"'
- '"2861305584" -> "2861 3055 84"'
- '"52582356488" -> "5258 2356 488"'
- '"56375568" -> "5637 5568"'
- '"3440446220138" -> "3440 4462 2013 8"'
- '"836288573300229" -> "8362 8857 3300 229"'
- '"3848799922326" -> "3848 7999 2232 6"'
- '"409021" -> "4090 21"'
- '"9941333246" -> "9941 3332 46"'
- '"17386135288" -> "1738 6135 288"'
- '"566287720" -> "5662 8772 0"'
---
signature: String fillTemplate(String template, Map<String, String> values)
reference: 'static String fillTemplate(String template, Map<String, String> values) { for (var e : values.entrySet()) template = template.replace("{" + e.getKey() + "}", e.getValue()); return template; }'
examples:
- '"Hi {name}!", {"name": "Dev", "city": "Lima"} -> "Hi Dev!"'
- '"{name} in {city}", {"name": "Farid", "city": "Oslo"} -> "Farid in Oslo"'
- '"To {city}", {"name": "Bruno", "city": "Pune"} -> "To Pune"'
- '"{city}: {name}, {name}", {"name": "Jo", "city": "Pune"} -> "Pune: Jo, Jo"'
- '"{name} in {city}", {"name": "Ines", "city": "Pune"} -> "Ines in Pune"'
- '"To {city}", {"name": "Greta", "city": "Lima"} -> "To Lima"'
checks:
- '"{city}: {name}, {name}", {"name": "Hugo", "city": "Lima"} -> "Lima: Hugo, Hugo"'
- '"To {city}", {"name": "Dev", "city": "Pune"} -> "To Pune"'
- '"Hi {name}!", {"name": "Greta", "city": "Lima"} -> "Hi Greta!"'
- '"{city}: {name}, {name}", {"name": "Greta", "city": "Pune"} -> "Pune: Greta, Greta"'
- '"To {city}", {"name": "Bruno", "city": "Lima"} -> "To Lima"'
- '"Hi {name}!", {"name": "Greta", "city": "Oslo"} -> "Hi Greta!"'
- '"{name} in {city}", {"name": "Elif", "city": "Lima"} -> "Elif in Lima"'
- '"Hi {name}!", {"name": "Farid", "city": "Lima"} -> "Hi Farid!"'
- '"{city}: {name}, {name}", {"name": "Ines", "city": "Oslo"} -> "Oslo: Ines, Ines"'
- '"{city}: {name}, {name}", {"name": "Dev", "city": "Oslo"} -> "Oslo: Dev, Dev"'
- '"{city}: {name}, {name}", {"name": "Elif", "city": "Pune"} -> "Pune: Elif, Elif"'
- '"{city}: {name}, {name}", {"name": "Ines", "city": "Lima"} -> "Lima: Ines, Ines"'
- '"{city}: {name}, {name}", {"name": "Jo", "city": "Lima"} -> "Lima: Jo, Jo"'
- '"Hi {name}!", {"name": "Ana", "city": "Pune"} -> "Hi Ana!"'
- '"Hi {name}!", {"name": "Farid", "city": "Pune"} -> "Hi Farid!"'
---
signature: String columnLetters(int column)
reference: static String columnLetters(int column) { StringBuilder b = new StringBuilder(); for (; column > 0; column = (column - 1) / 26) b.insert(0, (char) ('A' + (column - 1) % 26)); return b.toString(); }
examples:
- 23 -> "W"
- 9 -> "I"
- 8 -> "H"
- 33 -> "AG"
- 56 -> "BD"
checks:
- 243 -> "II"
- 12 -> "L"
- 60 -> "BH"
- 13 -> "M"
- 486 -> "RR"
- 222 -> "HN"
- 22 -> "V"
- 426 -> "PJ"
- 36 -> "AJ"
- 7 -> "G"
- 15 -> "O"
- 45 -> "AS"
- 26 -> "Z"
- 20 -> "T"
- 4 -> "D"
---
signature: String commonPrefix(String a, String b)
reference: static String commonPrefix(String a, String b) { int i = 0; while (i < a.length() && i < b.length() && a.charAt(i) == b.charAt(i)) i++; return a.substring(0, i); }
examples:
- '"interwindow", "interbread" -> "inter"'
- '"intercloud", "interlamp" -> "inter"'
- '"pretrain", "prepencil" -> "pre"'
- '"preriver", "prepencil" -> "pre"'
checks:
- '"lamp", "apple" -> ""'
- '"window", "river" -> ""'
- '"yellowmaple", "yelloworange" -> "yellow"'
- '"interyellow", "interyellow" -> "interyellow"'
- '"pianobread", "pianobread" -> "pianobread"'
- '"traincloud", "trainbook" -> "train"'
- '"preorange", "pretiger" -> "pre"'
- '"intermaple", "interapple" -> "inter"'
- '"interyellow", "interlamp" -> "inter"'
- '"preorange", "prebread" -> "pre"'
- '"bread", "garden" -> ""'
- '"cat", "kite" -> ""'
- '"interorange", "intergarden" -> "inter"'
- '"interriver", "intertiger" -> "inter"'
- '"preriver", "premoon" -> "pre"'
---
signature: String hostOf(String url)
reference: static String hostOf(String url) { return url.split("/")[2]; }
examples:
- '"http://www.train.example/" -> "www.train.example"'
- '"https://www.book.example/" -> "www.book.example"'
- '"https://www.garden.example/" -> "www.garden.example"'
- '"https://www.maple.example/a/fox" -> "www.maple.example"'
- '"http://book.example/" -> "book.example"'
checks:
- '"http://www.lamp.example/" -> "www.lamp.example"'
- '"http://api.moon.example/a/river" -> "api.moon.example"'
- '"http://www.cloud.example/" -> "www.cloud.example"'
- '"https://fox.example/a/maple" -> "fox.example"'
- '"http://www.piano.example/stone" -> "www.piano.example"'
- '"https://api.bread.example/moon" -> "api.bread.example"'
- '"https://www.bread.example/pencil" -> "www.bread.example"'
- '"http://www.fox.example/a/orange" -> "www.fox.example"'
- '"http://api.lamp.example/a/pencil" -> "api.lamp.example"'
- '"https://www.stone.example/" -> "www.stone.example"'
- '"http://www.bread.example/garden" -> "www.bread.example"'
- '"http://www.cat.example/a/maple" -> "www.cat.example"'
- '"https://api.cat.example/piano" -> "api.cat.example"'
- '"https://garden.example/garden" -> "garden.example"'
- '"https://orange.example/a/tiger" -> "orange.example"'
---
signature: String progressBar(int done, int width)
reference: static String progressBar(int done, int width) { return "[" + "#".repeat(done) + "-".repeat(width - done) + "]"; }
examples:
- 1, 6 -> "[#-----]"
- 0, 6 -> "[------]"
- 0, 10 -> "[----------]"
- 5, 9 -> "[#####----]"
checks:
- 0, 9 -> "[---------]"
- 5, 8 -> "[#####---]"
- 4, 6 -> "[####--]"
- 4, 9 -> "[####-----]"
- 2, 10 -> "[##--------]"
- 2, 9 -> "[##-------]"
- 5, 7 -> "[#####--]"
- 1, 8 -> "[#-------]"
- 3, 8 -> "[###-----]"
- 4, 10 -> "[####------]"
- 1, 9 -> "[#--------]"
- 5, 6 -> "[#####-]"
- 4, 7 -> "[####---]"
- 5, 10 -> "[#####-----]"
- 0, 8 -> "[--------]"
---
signature: String swapCase(String text)
reference: 'static String swapCase(String text) { StringBuilder b = new StringBuilder(); for (char c : text.toCharArray()) b.append(Character.isUpperCase(c) ? Character.toLowerCase(c) : Character.toUpperCase(c)); return b.toString(); }'
examples:
- '"YELLOWstone" -> "yellowSTONE"'
- '"LAMPkite" -> "lampKITE"'
- '"River Stone" -> "rIVER sTONE"'
- '"Tiger Garden Apple" -> "tIGER gARDEN aPPLE"'
- '"PENCILgarden" -> "pencilGARDEN"'
checks:
- '"Chloe Okafor" -> "cHLOE oKAFOR"'
- '"Window Fox Apple Piano Pencil Tiger" -> "wINDOW fOX aPPLE pIANO pENCIL tIGER"'
- '"Dev Tanaka" -> "dEV tANAKA"'
- '"KITEfox" -> "kiteFOX"'
- '"MOONstone" -> "moonSTONE"'
- '"Dev Kim" -> "dEV kIM"'
- '"Cat Fox Orange Piano River" -> "cAT fOX oRANGE pIANO rIVER"'
- '"Ana Kim" -> "aNA kIM"'
- '"Train Lamp Stone Book" -> "tRAIN lAMP sTONE bOOK"'
- '"Ines Berg" -> "iNES bERG"'
- '"Ana Berg" -> "aNA bERG"'
- '"APPLEfox" -> "appleFOX"'
- '"Bread Lamp Moon Book" -> "bREAD lAMP mOON bOOK"'
- '"Dev Berg" -> "dEV bERG"'
- '"CLOUDmaple" -> "cloudMAPLE"'
---
signature: boolean hasBalancedBrackets(String text)
reference: static boolean hasBalancedBrackets(String text) { String t = text; for (int i = 0; i < 9; i++) t = t.replace("()", "").replace("[]", "").replace("{}", ""); return t.isEmpty(); }
examples:
- '"{}[]{}" -> true'
- '")(" -> false'
- '"()[]" -> true'
- '"(({}" -> false'
- '"{[()]}()" -> true'
- '"([)]()" -> false'
checks:
- '"()" -> true'
- '"(]" -> false'
- '"{[()]}[]" -> true'
- '"}[]" -> false'
- '"{}[]" -> true'
- '"([)]{}" -> false'
- '"[{}]{}" -> true'
- '"([)]" -> false'
- '"[{}]" -> true'
- '"(]()" -> false'
- '"()()" -> true'
- '"((" -> false'
- '"[{}][]" -> true'
- '"}" -> false'
- '"([])[]" -> true'
---
signature: String firstWords(String text, int count)
reference: static String firstWords(String text, int count) { return Arrays.stream(text.split(" ")).limit(count).collect(Collectors.joining(" ")); }
examples:
- '"stone train garden fox", 3 -> "stone train garden"'
- '"train tiger window kite", 3 -> "train tiger window"'
- '"cat piano", 2 -> "cat piano"'
- '"kite bread", 4 -> "kite bread"'
checks:
- '"river yellow tiger garden orange", 1 -> "river"'
- '"river kite", 4 -> "river kite"'
- '"garden cloud bread cat maple", 4 -> "garden cloud bread cat"'
- '"cat moon maple", 3 -> "cat moon maple"'
- '"window pencil", 3 -> "window pencil"'
- '"book lamp fox window train", 2 -> "book lamp"'
- '"cloud window", 3 -> "cloud window"'
- '"river window yellow book", 3 -> "river window yellow"'
- '"train garden piano cloud orange cat", 3 -> "train garden piano"'
- '"piano pencil tiger yellow window", 3 -> "piano pencil tiger"'
- '"maple fox", 3 -> "maple fox"'
- '"cloud garden maple book fox kite", 1 -> "cloud"'
- '"apple fox cat book", 1 -> "apple"'
- '"apple tiger yellow train", 4 -> "apple tiger yellow train"'
- '"apple fox pencil orange piano", 3 -> "apple fox pencil"'
---
signature: String formatPhone(String digits)
reference: static String formatPhone(String digits) { return "(" + digits.substring(0, 3) + ") " + digits.substring(3, 6) + "-" + digits.substring(6); }
examples:
- '"3372435277" -> "(337) 243-5277"'
- '"8769765189" -> "(876) 976-5189"'
- '"3101807056" -> "(310) 180-7056"'
- '"4588273741" -> "(458) 827-3741"'
checks:
- '"7219099526" -> "(721) 909-9526"'
- '"5180283153" -> "(518) 028-3153"'
- '"7005345379" -> "(700) 534-5379"'
- '"2034047231" -> "(203) 404-7231"'
- '"9093002920" -> "(909) 300-2920"'
- '"9611404963" -> "(961) 140-4963"'
- '"5208734628" -> "(520) 873-4628"'
- '"9237652618" -> "(923) 765-2618"'
- '"6084961042" -> "(608) 496-1042"'
- '"5356859391" -> "(535) 685-9391"'
- '"2065896860" -> "(206) 589-6860"'
- '"4917093270" -> "(491) 709-3270"'
- '"3541466839" -> "(354) 146-6839"'
- '"6510227326" -> "(651) 022-7326"'
- '"9401444597" -> "(940) 144-4597"'
---
signature: String shortName(String fullName)
reference: static String shortName(String fullName) { String[] p = fullName.split(" "); return p[0].charAt(0) + ". " + p[1]; }
examples:
- '"Elif Tanaka" -> "E. Tanaka"'
- '"Chloe Berg" -> "C. Berg"'
- '"Ines Berg" -> "I. Berg"'
- '"Hugo Okafor" -> "H. Okafor"'
- '"Hugo Tanaka" -> "H. Tanaka"'
checks:
- '"Jo Berg" -> "J. Berg"'
- '"Hugo Silva" -> "H. Silva"'
- '"Ines Okafor" -> "I. Okafor"'
- '"Chloe Silva" -> "C. Silva"'
- '"Bruno Silva" -> "B. Silva"'
- '"Dev Okafor" -> "D. Okafor"'
- '"Jo Tanaka" -> "J. Tanaka"'
- '"Jo Kim" -> "J. Kim"'
- '"Bruno Berg" -> "B. Berg"'
- '"Greta Kim" -> "G. Kim"'
- '"Dev Tanaka" -> "D. Tanaka"'
- '"Bruno Kim" -> "B. Kim"'
- '"Hugo Berg" -> "H. Berg"'
- '"Dev Berg" -> "D. Berg"'
- '"Elif Berg" -> "E. Berg"'
---
signature: String reverseWordOrder(String sentence)
reference: static String reverseWordOrder(String sentence) { List<String> w = Arrays.asList(sentence.split(" ")); Collections.reverse(w); return String.join(" ", w); }
examples:
- '"cloud lamp" -> "lamp cloud"'
- '"river train" -> "train river"'
- '"apple book train cloud tiger garden" -> "garden tiger cloud train book apple"'
- '"lamp fox cat" -> "cat fox lamp"'
- '"pencil apple river lamp" -> "lamp river apple pencil"'
- '"train cat window apple" -> "apple window cat train"'
checks:
- '"maple piano yellow apple" -> "apple yellow piano maple"'
- '"moon bread maple orange cat" -> "cat orange maple bread moon"'
- '"bread book apple piano" -> "piano apple book bread"'
- '"cloud tiger garden fox train" -> "train fox garden tiger cloud"'
- '"maple bread" -> "bread maple"'
- '"moon garden stone pencil apple cat" -> "cat apple pencil stone garden moon"'
- '"yellow tiger kite cat" -> "cat kite tiger yellow"'
- '"stone kite lamp yellow fox" -> "fox yellow lamp kite stone"'
- '"pencil river cat kite tiger" -> "tiger kite cat river pencil"'
- '"pencil tiger bread" -> "bread tiger pencil"'
- '"bread window moon" -> "moon window bread"'
- '"lamp garden kite bread" -> "bread kite garden lamp"'
- '"orange cloud fox tiger maple" -> "maple tiger fox cloud orange"'
- '"stone orange book" -> "book orange stone"'
- '"maple window" -> "window maple"'
---
signature: String csvField(String value)
reference: 'static String csvField(String value) { return value.contains(",") ? "\"" + value + "\"" : value; }'
examples:
- '"orange" -> "orange"'
- '"bread" -> "bread"'
- '"piano, train" -> "\"piano, train\""'
- '"book" -> "book"'
checks:
- '"stone, train" -> "\"stone, train\""'
- '"cloud, stone" -> "\"cloud, stone\""'
- '"fox" -> "fox"'
- '"cat fox stone book" -> "cat fox stone book"'
- '"river, piano" -> "\"river, piano\""'
- '"piano" -> "piano"'
- '"apple" -> "apple"'
- '"train cloud maple yellow lamp" -> "train cloud maple yellow lamp"'
- '"fox garden cloud kite orange train" -> "fox garden cloud kite orange train"'
- '"cat" -> "cat"'
- '"apple cloud" -> "apple cloud"'
- '"piano yellow kite pencil" -> "piano yellow kite pencil"'
- '"orange bread" -> "orange bread"'
- '"moon, kite" -> "\"moon, kite\""'
- '"tiger" -> "tiger"'
---
signature: String indentLines(String text, int spaces)
reference: static String indentLines(String text, int spaces) { return text.lines().map(l -> " ".repeat(spaces) + l).collect(Collectors.joining("\n")); }
examples:
- '"fox\nwindow\nbread\ngarden", 1 -> " fox\n window\n bread\n garden"'
- '"piano\nyellow", 1 -> " piano\n yellow"'
- '"yellow\norange\nlamp\ntiger", 1 -> " yellow\n orange\n lamp\n tiger"'
- '"piano\nmaple\ngarden", 2 -> "  piano\n  maple\n  garden"'
checks:
- '"stone\ntiger", 4 -> "    stone\n    tiger"'
- '"cloud\npiano\nfox\nbread", 4 -> "    cloud\n    piano\n    fox\n    bread"'
- '"moon\ncat", 4 -> "    moon\n    cat"'
- '"yellow\ncat", 3 -> "   yellow\n   cat"'
- '"maple\ncloud\nyellow\npiano", 3 -> "   maple\n   cloud\n   yellow\n   piano"'
- '"window\ntiger\nfox\norange", 4 -> "    window\n    tiger\n    fox\n    orange"'
- '"piano\napple", 3 -> "   piano\n   apple"'
- '"orange\nriver", 4 -> "    orange\n    river"'
- '"kite\nwindow", 3 -> "   kite\n   window"'
- '"stone\nfox\ncat\nmoon", 4 -> "    stone\n    fox\n    cat\n    moon"'
- '"moon\nlamp", 2 -> "  moon\n  lamp"'
- '"train\nyellow\npencil", 1 -> " train\n yellow\n pencil"'
- '"tiger\nkite\nlamp\npencil", 1 -> " tiger\n kite\n lamp\n pencil"'
- '"tiger\nstone\nmaple", 1 -> " tiger\n stone\n maple"'
- '"fox\ntrain\ncloud", 4 -> "    fox\n    train\n    cloud"'
---
signature: String signedDelta(int delta)
reference: static String signedDelta(int delta) { return String.format("%+d", delta); }
examples:
- -1 -> "-1"
- -76 -> "-76"
- -82 -> "-82"
- 77 -> "+77"
- 3 -> "+3"
- -15 -> "-15"
checks:
- -26 -> "-26"
- -21 -> "-21"
- 51 -> "+51"
- -71 -> "-71"
- 44 -> "+44"
- 61 -> "+61"
- -36 -> "-36"
- -32 -> "-32"
- -52 -> "-52"
- 72 -> "+72"
- 85 -> "+85"
- 40 -> "+40"
- -24 -> "-24"
- 5 -> "+5"
- -8 -> "-8"
---
signature: String joinPaths(String base, String child)
reference: static String joinPaths(String base, String child) { return base.replaceAll("/$", "") + "/" + child.replaceAll("^/", ""); }
examples:
- '"apple", "/stone" -> "apple/stone"'
- '"apple", "/yellow" -> "apple/yellow"'
- '"train/", "stone" -> "train/stone"'
- '"bread", "/train" -> "bread/train"'
- '"kite/", "/maple" -> "kite/maple"'
- '"orange/", "lamp" -> "orange/lamp"'
checks:
- '"orange", "/orange" -> "orange/orange"'
- '"maple/", "/maple" -> "maple/maple"'
- '"maple", "/bread" -> "maple/bread"'
- '"bread", "/river" -> "bread/river"'
- '"tiger", "apple" -> "tiger/apple"'
- '"maple/", "/kite" -> "maple/kite"'
- '"apple/", "tiger" -> "apple/tiger"'
- '"window", "kite" -> "window/kite"'
- '"cloud", "/tiger" -> "cloud/tiger"'
- '"garden/", "/piano" -> "garden/piano"'
- '"maple/", "/piano" -> "maple/piano"'
- '"orange/", "cloud" -> "orange/cloud"'
- '"apple", "/book" -> "apple/book"'
- '"train", "garden" -> "train/garden"'
- '"maple/", "/window" -> "maple/window"'
---
signature: String compactCount(int count)
reference: 'static String compactCount(int count) { return count < 1000 ? "" + count : count < 1000000 ? String.format(Locale.ROOT, "%.1fK", count / 1000.0) : String.format(Locale.ROOT, "%.1fM", count / 1e6); }'
examples:
- 441 -> "441"
- 68089 -> "68.1K"
- 39175 -> "39.2K"
- 975 -> "975"
- 96770 -> "96.8K"
- 717 -> "717"
checks:
- 820 -> "820"
- 220 -> "220"
- 8865990 -> "8.9M"
- 5877359 -> "5.9M"
- 5123962 -> "5.1M"
- 897 -> "897"
- 7498936 -> "7.5M"
- 949 -> "949"
- 1372315 -> "1.4M"
- 65773 -> "65.8K"
- 317 -> "317"
- 370 -> "370"
- 2776588 -> "2.8M"
- 91 -> "91"
- 350 -> "350"
---
signature: String bumpPatch(String version)
reference: static String bumpPatch(String version) { int d = version.lastIndexOf('.') + 1; return version.substring(0, d) + (Integer.parseInt(version.substring(d)) + 1); }
examples:
- '"2.2.3" -> "2.2.4"'
- '"2.9.11" -> "2.9.12"'
- '"2.10.11" -> "2.10.12"'
- '"2.9.0" -> "2.9.1"'
checks:
- '"1.9.0" -> "1.9.1"'
- '"1.0.11" -> "1.0.12"'
- '"2.9.1" -> "2.9.2"'
- '"1.10.11" -> "1.10.12"'
- '"1.10.1" -> "1.10.2"'
- '"1.9.11" -> "1.9.12"'
- '"2.2.1" -> "2.2.2"'
- '"2.0.1" -> "2.0.2"'
- '"1.12.3" -> "1.12.4"'
- '"1.2.0" -> "1.2.1"'
- '"1.2.1" -> "1.2.2"'
- '"1.2.11" -> "1.2.12"'
- '"2.12.11" -> "2.12.12"'
- '"1.10.3" -> "1.10.4"'
- '"2.9.3" -> "2.9.4"'
---
signature: String insertBeforeExtension(String file, String suffix)
reference: static String insertBeforeExtension(String file, String suffix) { int d = file.lastIndexOf('.'); return file.substring(0, d) + suffix + file.substring(d); }
examples:
- '"yellow.txt", "_old" -> "yellow_old.txt"'
- '"maple.txt", "_old" -> "maple_old.txt"'
- '"bread.png", "_old" -> "bread_old.png"'
- '"cat.txt", "_old" -> "cat_old.txt"'
checks:
- '"window.tar.gz", "_copy" -> "window.tar_copy.gz"'
- '"cloud.png", "_copy" -> "cloud_copy.png"'
- '"moon.png", "-2" -> "moon-2.png"'
- '"bread.txt", "_old" -> "bread_old.txt"'
- '"maple.txt", "_copy" -> "maple_copy.txt"'
- '"cloud.txt", "_copy" -> "cloud_copy.txt"'
- '"bread.png", "-2" -> "bread-2.png"'
- '"apple.png", "-2" -> "apple-2.png"'
- '"orange.png", "_old" -> "orange_old.png"'
- '"river.tar.gz", "-2" -> "river.tar-2.gz"'
- '"train.txt", "-2" -> "train-2.txt"'
- '"piano.txt", "_copy" -> "piano_copy.txt"'
- '"train.png", "-2" -> "train-2.png"'
- '"yellow.tar.gz", "_old" -> "yellow.tar_old.gz"'
- '"book.tar.gz", "-2" -> "book.tar-2.gz"'
---
signature: double parsePercent(String text)
reference: static double parsePercent(String text) { return Double.parseDouble(text.replace("%", "")) / 100; }
examples:
- '"14.1%" -> 0.141'
- '"44.4%" -> 0.444'
- '"10.1%" -> 0.10099999999999999'
- '"1.8%" -> 0.018000000000000002'
- '"14.4%" -> 0.14400000000000002'
- '"40.9%" -> 0.409'
checks:
- '"11.8%" -> 0.11800000000000001'
- '"69.7%" -> 0.6970000000000001'
- '"78.2%" -> 0.782'
- '"27.7%" -> 0.27699999999999997'
- '"56.7%" -> 0.5670000000000001'
- '"61.9%" -> 0.619'
- '"40.6%" -> 0.406'
- '"8.4%" -> 0.084'
- '"0.7%" -> 0.006999999999999999'
- '"88.8%" -> 0.888'
- '"8.1%" -> 0.081'
- '"68.8%" -> 0.688'
- '"0.9%" -> 0.009000000000000001'
- '"8.3%" -> 0.083'
- '"77.0%" -> 0.77'
---
signature: int[] parseResolution(String text)
reference: static int[] parseResolution(String text) { return Arrays.stream(text.split("x")).mapToInt(Integer::parseInt).toArray(); }
examples:
- '"1244x537" -> [1244, 537]'
- '"1166x1621" -> [1166, 1621]'
- '"941x643" -> [941, 643]'
- '"1602x1624" -> [1602, 1624]'
- '"478x1448" -> [478, 1448]'
- '"1315x898" -> [1315, 898]'
checks:
- '"1664x753" -> [1664, 753]'
- '"1169x1019" -> [1169, 1019]'
- '"1323x672" -> [1323, 672]'
- '"1018x1137" -> [1018, 1137]'
- '"738x1941" -> [738, 1941]'
- '"775x271" -> [775, 271]'
- '"512x112" -> [512, 112]'
- '"495x632" -> [495, 632]'
- '"561x766" -> [561, 766]'
- '"1326x253" -> [1326, 253]'
- '"228x176" -> [228, 176]'
- '"945x642" -> [945, 642]'
- '"534x278" -> [534, 278]'
- '"1210x767" -> [1210, 767]'
- '"243x695" -> [243, 695]'
---
signature: String listWithMore(List<String> names, int shown)
reference: 'static String listWithMore(List<String> names, int shown) { return names.size() <= shown ? String.join(", ", names) : String.join(", ", names.subList(0, shown)) + " +" + (names.size() - shown); }'
examples:
- '["Hugo", "Bruno", "Dev"], 3 -> "Hugo, Bruno, Dev"'
- '["Greta", "Elif", "Jo", "Chloe", "Dev"], 3 -> "Greta, Elif, Jo +2"'
- '["Ines", "Chloe", "Farid", "Bruno"], 3 -> "Ines, Chloe, Farid +1"'
- '["Ines"], 2 -> "Ines"'
checks:
- '["Ana", "Elif", "Ines", "Bruno"], 2 -> "Ana, Elif +2"'
- '["Jo", "Ana"], 2 -> "Jo, Ana"'
- '["Elif"], 2 -> "Elif"'
- '["Bruno", "Chloe"], 3 -> "Bruno, Chloe"'
- '["Hugo", "Greta"], 3 -> "Hugo, Greta"'
- '["Farid", "Bruno", "Ines"], 2 -> "Farid, Bruno +1"'
- '["Ines", "Farid"], 3 -> "Ines, Farid"'
- '["Ana", "Hugo", "Ines"], 2 -> "Ana, Hugo +1"'
- '["Elif"], 3 -> "Elif"'
- '["Elif", "Greta", "Chloe"], 2 -> "Elif, Greta +1"'
- '["Jo"], 2 -> "Jo"'
- '["Bruno", "Ines"], 2 -> "Bruno, Ines"'
- '["Jo", "Elif", "Dev"], 3 -> "Jo, Elif, Dev"'
- '["Chloe"], 2 -> "Chloe"'
- '["Greta", "Farid", "Hugo"], 3 -> "Greta, Farid, Hugo"'
---
signature: String longestWord(String sentence)
reference: static String longestWord(String sentence) { return Collections.max(List.of(sentence.split(" ")), Comparator.comparing(String::length)); }
examples:
- '"seven another of" -> "another"'
- '"a the" -> "the"'
- '"seven of" -> "seven"'
- '"seven a simple the of" -> "simple"'
- '"with of another" -> "another"'
- '"simple with of" -> "simple"'
checks:
- '"the with a seven" -> "seven"'
- '"a of the" -> "the"'
- '"a the another of with" -> "another"'
- '"of simple a seven" -> "simple"'
- '"with simple seven the" -> "simple"'
- '"another seven" -> "another"'
- '"seven of the simple" -> "simple"'
- '"with another the seven" -> "another"'
- '"seven a simple with" -> "simple"'
- '"a another seven" -> "another"'
- '"a of simple" -> "simple"'
- '"another simple" -> "another"'
- '"another seven with" -> "another"'
- '"the simple seven" -> "simple"'
- '"simple of another the with" -> "another"'
