signature: List<Integer> setBitPositions(int mask)
reference: static List<Integer> setBitPositions(int mask) { return IntStream.range(0, 32).filter(i -> (mask >> i & 1) == 1).boxed().toList(); }
examples:
- 138 -> [1, 3, 7]
- 233 -> [0, 3, 5, 6, 7]
- 84 -> [2, 4, 6]
- 118 -> [1, 2, 4, 5, 6]
- 120 -> [3, 4, 5, 6]
- 142 -> [1, 2, 3, 7]
checks:
- 237 -> [0, 2, 3, 5, 6, 7]
- 151 -> [0, 1, 2, 4, 7]
- 131 -> [0, 1, 7]
- 274 -> [1, 4, 8]
- 213 -> [0, 2, 4, 6, 7]
- 192 -> [6, 7]
- 256 -> [8]
- 161 -> [0, 5, 7]
- 257 -> [0, 8]
- 246 -> [1, 2, 4, 5, 6, 7]
- 179 -> [0, 1, 4, 5, 7]
- 196 -> [2, 6, 7]
- 288 -> [5, 8]
- 212 -> [2, 4, 6, 7]
- 76 -> [2, 3, 6]
---
signature: int swapNibbles(int value)
reference: static int swapNibbles(int value) { return (value & 15) << 4 | value >> 4; }
examples:
- 53 -> 83
- 16 -> 1
- 126 -> 231
- 108 -> 198
- 229 -> 94
checks:
- 197 -> 92
- 46 -> 226
- 214 -> 109
- 187 -> 187
- 10 -> 160
- 250 -> 175
- 111 -> 246
- 95 -> 245
- 8 -> 128
- 121 -> 151
- 177 -> 27
- 100 -> 70
- 112 -> 7
- 2 -> 32
- 57 -> 147
---
signature: String toDottedQuad(long address)
reference: static String toDottedQuad(long address) { return (address >> 24) + "." + (address >> 16 & 255) + "." + (address >> 8 & 255) + "." + (address & 255); }
examples:
- 3667795117 -> "218.158.28.173"
- 491758962 -> "29.79.165.114"
- 3744041327 -> "223.41.137.111"
- 320090626 -> "19.20.50.2"
checks:
- 1242244433 -> "74.11.37.81"
- 2583253368 -> "153.249.81.120"
- 281328750 -> "16.196.188.110"
- 456749367 -> "27.57.113.55"
- 2379369396 -> "141.210.75.180"
- 926158359 -> "55.52.14.23"
- 2622381772 -> "156.78.94.204"
- 2478335334 -> "147.184.101.102"
- 2199298937 -> "131.22.163.121"
- 1182768735 -> "70.127.158.95"
- 3540869234 -> "211.13.96.114"
- 3914628034 -> "233.84.123.194"
- 3145314820 -> "187.121.178.4"
- 1072925685 -> "63.243.139.245"
- 2153137616 -> "128.86.69.208"
---
signature: int packFlags(boolean[] flags)
reference: static int packFlags(boolean[] flags) { int m = 0; for (int i = 0; i < flags.length; i++) if (flags[i]) m |= 1 << i; return m; }
examples:
- '[true, true, false, false, false] -> 3'
- '[true, true] -> 3'
- '[true, false] -> 1'
- '[true, false, false, true, false, true, false] -> 41'
- '[false, true, true] -> 6'
checks:
- '[false, false] -> 0'
- '[false, true, false, false] -> 2'
- '[true, true, true, false] -> 7'
- '[true, false, false, true, false, false, false] -> 9'
- '[true, false, true, true, true] -> 29'
- '[true, false, false, false, false] -> 1'
- '[true, true, false, false, true] -> 19'
- '[true, false, true, false] -> 5'
- '[false, true, false, true] -> 10'
- '[true, false, true, true, false, true, true] -> 109'
- '[true, false, true, false, false] -> 5'
- '[true, true, false, false, true, false] -> 19'
- '[true, true, true, false, false] -> 7'
- '[false, false, true, true] -> 12'
- '[false, false, true, false, true] -> 20'
---
signature: int xorChecksum(byte[] data)
reference: 'static int xorChecksum(byte[] data) { int x = 0; for (byte b : data) x ^= b & 255; return x; }'
examples:
- '[109, 41] -> 68'
- '[-69, -81, 87, -50] -> 141'
- '[77, -56, -8] -> 125'
- '[102, 2, -34, 65, -76, 58] -> 117'
- '[-36, 7, 21, -48, -80, 4] -> 170'
checks:
- '[19, 111, 98] -> 30'
- '[-50, -66, -62, 60, -28] -> 106'
- '[-43, -80, 109, 67] -> 75'
- '[9, 74, -83] -> 238'
- '[-79, 88, -68, -37, 83, -28] -> 57'
- '[63, 46, 105, -88, 12, -45] -> 15'
- '[45, -76, -84] -> 53'
- '[70, -44, 110, 25, 107, 39] -> 169'
- '[-53, 92, -21, 18, 82, -84] -> 144'
- '[-91, 35, -66] -> 56'
- '[20, 115, -99, -85] -> 81'
- '[-66, -18, 4, 112] -> 36'
- '[-59, 17, 108, 7, 70, 4] -> 253'
- '[45, 74] -> 103'
- '[19, -48, -60, 85, 101, -22] -> 221'
---
signature: int[] unpackRgb(int rgb)
reference: static int[] unpackRgb(int rgb) { return new int[] {rgb >> 16, rgb >> 8 & 255, rgb & 255}; }
examples:
- 1423180 -> [21, 183, 76]
- 14755625 -> [225, 39, 41]
- 6881477 -> [105, 0, 197]
- 1368803 -> [20, 226, 227]
- 195871 -> [2, 253, 31]
- 711250 -> [10, 218, 82]
checks:
- 204462 -> [3, 30, 174]
- 1230302 -> [18, 197, 222]
- 246146 -> [3, 193, 130]
- 16107179 -> [245, 198, 171]
- 4471592 -> [68, 59, 40]
- 15444294 -> [235, 169, 70]
- 767925 -> [11, 183, 181]
- 11480369 -> [175, 45, 49]
- 6872248 -> [104, 220, 184]
- 477243 -> [7, 72, 59]
- 14686562 -> [224, 25, 98]
- 5855795 -> [89, 90, 51]
- 9503872 -> [145, 4, 128]
- 3888013 -> [59, 83, 141]
- 7250292 -> [110, 161, 116]
---
signature: int withBit(int value, int position, boolean on)
reference: 'static int withBit(int value, int position, boolean on) { return on ? value | 1 << position : value & ~(1 << position); }'
examples:
- 188, 6, false -> 188
- 177, 2, true -> 181
- 215, 5, false -> 215
- 119, 2, true -> 119
- 20, 1, true -> 22
- 215, 0, true -> 215
checks:
- 63, 6, false -> 63
- 233, 1, true -> 235
- 253, 6, false -> 189
- 134, 5, true -> 166
- 201, 5, false -> 201
- 211, 2, false -> 211
- 126, 0, true -> 127
- 246, 0, true -> 247
- 25, 7, true -> 153
- 45, 3, true -> 45
- 110, 1, false -> 108
- 70, 7, true -> 198
- 137, 2, true -> 141
- 144, 3, true -> 152
- 44, 1, true -> 46
---
signature: int differingBits(int a, int b)
reference: static int differingBits(int a, int b) { return Integer.bitCount(a ^ b); }
examples:
- 23, 10 -> 4
- 178, 241 -> 3
- 34, 151 -> 5
- 135, 42 -> 5
- 96, 78 -> 4
- 74, 95 -> 3
checks:
- 205, 52 -> 6
- 156, 114 -> 6
- 245, 240 -> 2
- 140, 51 -> 7
- 114, 118 -> 1
- 72, 186 -> 5
- 211, 228 -> 5
- 170, 147 -> 4
- 154, 45 -> 6
- 66, 224 -> 3
- 205, 231 -> 3
- 124, 210 -> 5
- 82, 12 -> 5
- 184, 74 -> 5
- 233, 48 -> 5
---
signature: String macAddress(byte[] bytes)
reference: static String macAddress(byte[] bytes) { return HexFormat.ofDelimiter(":").withUpperCase().formatHex(bytes); }
examples:
- '[-87, -12, 122, 2, 118, -32] -> "A9:F4:7A:02:76:E0"'
- '[14, -84, 58, 23, -11, 63] -> "0E:AC:3A:17:F5:3F"'
- '[-105, 1, -30, 123, 113, -95] -> "97:01:E2:7B:71:A1"'
- '[-35, -84, 74, -111, 91, -6] -> "DD:AC:4A:91:5B:FA"'
- '[-2, -40, -1, 17, 91, -27] -> "FE:D8:FF:11:5B:E5"'
- '[-11, 93, -88, -53, 97, 77] -> "F5:5D:A8:CB:61:4D"'
checks:
- '[-76, 112, -57, -11, -51, -67] -> "B4:70:C7:F5:CD:BD"'
- '[-124, 71, -4, 73, -109, 86] -> "84:47:FC:49:93:56"'
- '[-121, -13, -50, -86, 5, -13] -> "87:F3:CE:AA:05:F3"'
- '[-80, 124, -13, -102, 59, 57] -> "B0:7C:F3:9A:3B:39"'
- '[-86, 39, 97, -13, -65, 125] -> "AA:27:61:F3:BF:7D"'
- '[59, -92, 50, -119, 33, -6] -> "3B:A4:32:89:21:FA"'
- '[-127, 26, -69, -55, -79, -79] -> "81:1A:BB:C9:B1:B1"'
- '[-85, -26, 44, 109, -29, 120] -> "AB:E6:2C:6D:E3:78"'
- '[75, 79, 8, -62, 88, 92] -> "4B:4F:08:C2:58:5C"'
- '[-42, 46, 89, 25, 32, 24] -> "D6:2E:59:19:20:18"'
- '[110, -66, -23, -83, -62, 94] -> "6E:BE:E9:AD:C2:5E"'
- '[117, 43, 75, -57, -23, -58] -> "75:2B:4B:C7:E9:C6"'
- '[72, -99, 91, 44, 23, -118] -> "48:9D:5B:2C:17:8A"'
- '[-44, -94, 12, 107, -128, -86] -> "D4:A2:0C:6B:80:AA"'
- '[11, 23, 99, 122, -80, 42] -> "0B:17:63:7A:B0:2A"'
---
signature: byte[] xorWithKey(byte[] data, byte key)
reference: static byte[] xorWithKey(byte[] data, byte key) { byte[] r = data.clone(); for (int i = 0; i < r.length; i++) r[i] ^= key; return r; }
examples:
- '[19, -9, 43, 87, 60], 40 -> [59, -33, 3, 127, 20]'
- '[98, -29, -8, 11], 22 -> [116, -11, -18, 29]'
- '[71, 3, 88, 64], 86 -> [17, 85, 14, 22]'
- '[-36, -23, 50, 33, 86, 91], 55 -> [-21, -34, 5, 22, 97, 108]'
checks:
- '[18, 59], 92 -> [78, 103]'
- '[16, 59, 28, 17], 69 -> [85, 126, 89, 84]'
- '[87, 87, 56, -35, 76], 8 -> [95, 95, 48, -43, 68]'
- '[-2, 23, 62, 46, -16], 54 -> [-56, 33, 8, 24, -58]'
- '[115, 50, 58, 23, 10], 8 -> [123, 58, 50, 31, 2]'
- '[-1, 42, 6, 83, -27, 71], 16 -> [-17, 58, 22, 67, -11, 87]'
- '[72, 39, 85], 37 -> [109, 2, 112]'
- '[49, 98, 109, 26], 3 -> [50, 97, 110, 25]'
- '[98, 41, -41], 17 -> [115, 56, -58]'
- '[119, 21], 8 -> [127, 29]'
- '[-16, -42], 34 -> [-46, -12]'
- '[118, -33, 95], 100 -> [18, -69, 59]'
- '[31, 120, 29, 90], 55 -> [40, 79, 42, 109]'
- '[31, -7], 94 -> [65, -89]'
- '[39, -29], 80 -> [119, -77]'
---
signature: int parityBit(int value)
reference: static int parityBit(int value) { return Integer.bitCount(value) & 1; }
examples:
- 207 -> 0
- 415 -> 1
- 101 -> 0
- 176 -> 1
- 200 -> 1
- 294 -> 0
checks:
- 250 -> 0
- 52 -> 1
- 387 -> 0
- 382 -> 1
- 226 -> 0
- 488 -> 1
- 147 -> 0
- 468 -> 1
- 231 -> 0
- 59 -> 1
- 465 -> 1
- 413 -> 0
- 265 -> 1
- 449 -> 0
- 175 -> 0
---
signature: int reverseByte(int value)
reference: static int reverseByte(int value) { return Integer.reverse(value) >>> 24; }
examples:
- 242 -> 79
- 127 -> 254
- 87 -> 234
- 177 -> 141
checks:
- 240 -> 15
- 157 -> 185
- 249 -> 159
- 238 -> 119
- 181 -> 173
- 129 -> 129
- 113 -> 142
- 187 -> 221
- 80 -> 10
- 188 -> 61
- 137 -> 145
- 219 -> 219
- 118 -> 110
- 42 -> 84
- 72 -> 18
---
signature: int maskOf(List<Integer> positions)
reference: 'static int maskOf(List<Integer> positions) { int m = 0; for (int p : positions) m |= 1 << p; return m; }'
examples:
- '[3, 6, 2, 1] -> 78'
- '[4, 9] -> 528'
- '[8, 2, 4, 6] -> 340'
- '[9, 1, 8] -> 770'
checks:
- '[1, 9, 8] -> 770'
- '[0, 1] -> 3'
- '[1, 4, 0, 5] -> 51'
- '[7, 2, 1, 8] -> 390'
- '[6, 4, 5, 2] -> 116'
- '[9, 1] -> 514'
- '[4, 8, 9] -> 784'
- '[7, 4, 1, 2] -> 150'
- '[6, 3] -> 72'
- '[9, 7, 4] -> 656'
- '[5, 9, 2] -> 548'
- '[7, 9, 8] -> 896'
- '[5, 6] -> 96'
- '[2, 5] -> 36'
- '[7, 9] -> 640'
---
signature: int bytesNeeded(int bits)
reference: static int bytesNeeded(int bits) { return (bits + 7) / 8; }
examples:
- 48 -> 6
- 43 -> 6
- 24 -> 3
- 10 -> 2
- 67 -> 9
- 56 -> 7
checks:
- 83 -> 11
- 15 -> 2
- 39 -> 5
- 40 -> 5
- 64 -> 8
- 84 -> 11
- 55 -> 7
- 18 -> 3
- 65 -> 9
- 32 -> 4
- 8 -> 1
- 42 -> 6
- 86 -> 11
- 23 -> 3
- 54 -> 7
---
signature: int withAlpha(int rgb, int alpha)
reference: static int withAlpha(int rgb, int alpha) { return alpha << 24 | rgb; }
examples:
- 2500763, 49 -> 824584347
- 7449690, 14 -> 242330714
- 16700524, 94 -> 1593758828
- 15149630, 121 -> 2045192766
- 16313288, 116 -> 1962470344
- 9110257, 99 -> 1670054641
checks:
- 6520538, 58 -> 979599066
- 2896251, 57 -> 959197563
- 7751899, 109 -> 1836468443
- 4973503, 113 -> 1900798911
- 9216719, 116 -> 1955373775
- 9990050, 58 -> 983068578
- 15776582, 122 -> 2062596934
- 2746465, 51 -> 858384481
- 2476164, 2 -> 36030596
- 6647132, 26 -> 442854748
- 14969918, 15 -> 266628158
- 2438770, 10 -> 170210930
- 5771828, 74 -> 1247285812
- 16533672, 104 -> 1761364136
- 14332053, 82 -> 1390063765
---
signature: int fromBcd(int packed)
reference: static int fromBcd(int packed) { return (packed >> 4) * 10 + (packed & 15); }
examples:
- 23 -> 17
- 73 -> 49
- 41 -> 29
- 1 -> 1
- 67 -> 43
- 39 -> 27
checks:
- 48 -> 30
- 83 -> 53
- 19 -> 13
- 152 -> 98
- 0 -> 0
- 99 -> 63
- 80 -> 50
- 82 -> 52
- 132 -> 84
- 38 -> 26
- 64 -> 40
- 51 -> 33
- 21 -> 15
- 6 -> 6
- 3 -> 3
---
signature: boolean[] toBits(int value, int width)
reference: static boolean[] toBits(int value, int width) { boolean[] r = new boolean[width]; for (int i = 0; i < width; i++) r[i] = (value >> i & 1) == 1; return r; }
examples:
- 4, 5 -> [false, false, true, false, false]
- 7, 5 -> [true, true, true, false, false]
- 3, 6 -> [true, true, false, false, false, false]
- 2, 5 -> [false, true, false, false, false]
- 4, 4 -> [false, false, true, false]
checks:
- 15, 6 -> [true, true, true, true, false, false]
- 6, 4 -> [false, true, true, false]
- 10, 6 -> [false, true, false, true, false, false]
- 13, 4 -> [true, false, true, true]
- 3, 4 -> [true, true, false, false]
- 7, 6 -> [true, true, true, false, false, false]
- 11, 4 -> [true, true, false, true]
- 9, 4 -> [true, false, false, true]
- 7, 4 -> [true, true, true, false]
- 10, 4 -> [false, true, false, true]
- 2, 6 -> [false, true, false, false, false, false]
- 12, 4 -> [false, false, true, true]
- 11, 5 -> [true, true, false, true, false]
- 5, 6 -> [true, false, true, false, false, false]
- 13, 5 -> [true, false, true, true, false]
---
signature: int highWord(long value)
reference: static int highWord(long value) { return (int) (value >>> 32); }
examples:
- 691955437156963 -> 161108
- 745946519059295 -> 173679
- 747782957068848 -> 174106
- 320214168105374 -> 74555
- 852230308793729 -> 198425
- 1000073562492067 -> 232847
checks:
- 396934398833426 -> 92418
- 204869033981175 -> 47699
- 700779801354076 -> 163163
- 891072091383888 -> 207468
- 545518441666573 -> 127013
- 421319963845222 -> 98096
- 169645119382870 -> 39498
- 884307995422016 -> 205893
- 788442860393995 -> 183573
- 385307742321272 -> 89711
- 239952172964513 -> 55868
- 993855456776632 -> 231400
- 294221345961521 -> 68503
- 128569848071395 -> 29935
- 986944188539202 -> 229790
