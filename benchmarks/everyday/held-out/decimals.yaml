signature: BigDecimal roundToCents(BigDecimal amount)
description: Round an amount to two decimals, halves going up.
reference: |
  static BigDecimal roundToCents(BigDecimal amount) {
      return amount.setScale(2, RoundingMode.HALF_UP);
  }
examples:
  - '"12.3456" -> "12.35"'
  - '"9.999" -> "10.00"'
  - '"2.345" -> "2.35"'
  - '"100.1" -> "100.10"'
  - '"0.721" -> "0.72"'
checks:
  - '"0" -> "0.00"'
  - '"1.005" -> "1.01"'
  - '"0.125" -> "0.13"'
  - '"0.004" -> "0.00"'
  - '"7" -> "7.00"'
  - '"-3.337" -> "-3.34"'
  - '"123456789012.3449" -> "123456789012.34"'
  - '"31.810" -> "31.81"'
  - '"98.7421" -> "98.74"'
  - '"3.478" -> "3.48"'
  - '"217.4010" -> "217.40"'
  - '"10.5032" -> "10.50"'
  - '"0.537" -> "0.54"'
  - '"2034.3989" -> "2034.40"'
  - '"91.594" -> "91.59"'
  - '"0.6326" -> "0.63"'
  - '"239.649" -> "239.65"'
  - '"2.396" -> "2.40"'
  - '"0.0940" -> "0.09"'
  - '"0.0363" -> "0.04"'
  - '"17.460" -> "17.46"'
  - '"0.1042" -> "0.10"'
  - '"40.8696" -> "40.87"'
  - '"43514.377" -> "43514.38"'
  - '"0.8357" -> "0.84"'
---
signature: BigDecimal sumOfAmounts(List<BigDecimal> amounts)
description: Add up a list of amounts.
reference: |
  static BigDecimal sumOfAmounts(List<BigDecimal> amounts) {
      return amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }
examples:
  - '["1.50", "2.25"] -> "3.75"'
  - '["19.99", "5.01", "10.00"] -> "35.00"'
  - '["100"] -> "100"'
  - '["0.10", "0.20", "0.30"] -> "0.60"'
checks:
  - '["5.00", "-7.25"] -> "-2.25"'
  - '["0.001", "0.002"] -> "0.003"'
  - '["2.50", "2.50", "2.50"] -> "7.50"'
  - '["0.75", "14.44", "137.71"] -> "152.90"'
  - '["2.45", "3.90", "0.13", "11.57", "18.73", "210.40"] -> "247.18"'
  - '["967.89", "0.91", "0.16"] -> "968.96"'
  - '["38.17", "16.41"] -> "54.58"'
  - '["180.78", "0.17", "0.83"] -> "181.78"'
  - '["747.48", "202.29", "0.70", "0.56", "2.07", "468.49"] -> "1421.59"'
  - '["24.38", "7.26", "2.88"] -> "34.52"'
  - '["117.96", "0.34", "51.88"] -> "170.18"'
  - '["18.35", "64.58", "2.89"] -> "85.82"'
  - '["0.51", "461.68", "6.37", "102.68", "0.31"] -> "571.55"'
  - '["1.42", "10.85", "2.65"] -> "14.92"'
  - '["3.71", "4.79", "9.59", "12.94"] -> "31.03"'
  - '["698.29", "11.18", "76.70"] -> "786.17"'
  - '["78.83", "7.47", "49.37", "15.63", "24.66", "0.17"] -> "176.13"'
  - '["0.28", "1.88", "0.20"] -> "2.36"'
  - '["102.24", "250.75"] -> "352.99"'
  - '["850.09", "46.61", "0.76", "966.83", "0.10"] -> "1864.39"'
  - '["2.34", "3.92", "25.17", "0.19", "9.86"] -> "41.48"'
  - '["115.22", "6.12", "0.57", "0.27"] -> "122.18"'
  - '["12.50", "16.35", "90.88"] -> "119.73"'
  - '["469.27", "0.40"] -> "469.67"'
  - '["743.15"] -> "743.15"'
---
signature: long toCents(BigDecimal dollars)
description: Convert an amount in dollars to whole cents.
reference: |
  static long toCents(BigDecimal dollars) {
      return dollars.movePointRight(2).longValueExact();
  }
examples:
  - '"12.34" -> 1234'
  - '"0.99" -> 99'
  - '"100.00" -> 10000'
  - '"5.5" -> 550'
checks:
  - '"0" -> 0'
  - '"7" -> 700'
  - '"19.99" -> 1999'
  - '"0.29" -> 29'
  - '"1.15" -> 115'
  - '"-4.20" -> -420'
  - '"98765432.10" -> 9876543210'
  - '"25.57" -> 2557'
  - '"3856.63" -> 385663'
  - '"422680.19" -> 42268019'
  - '"13.18" -> 1318'
  - '"0.50" -> 50'
  - '"4.33" -> 433'
  - '"95771.17" -> 9577117'
  - '"11.4" -> 1140'
  - '"44353.36" -> 4435336'
  - '"0.47" -> 47'
  - '"19.1" -> 1910'
  - '"669.5" -> 66950'
  - '"8.56" -> 856'
  - '"10.55" -> 1055'
  - '"320.01" -> 32001'
  - '"72.01" -> 7201'
  - '"185719.82" -> 18571982'
  - '"182.82" -> 18282'
---
signature: BigDecimal parsePrice(String text)
description: Read a price that has a dollar sign and commas.
reference: |
  static BigDecimal parsePrice(String text) {
      return new BigDecimal(text.replaceAll("[$,]", ""));
  }
examples:
  - '"$19.99" -> "19.99"'
  - '"$1,234.50" -> "1234.50"'
  - '"$5" -> "5"'
  - '"$12,000.00" -> "12000.00"'
checks:
  - '"$0.00" -> "0.00"'
  - '"$0.05" -> "0.05"'
  - '"$1,000,000" -> "1000000"'
  - '"$999" -> "999"'
  - '"$5,012.29" -> "5012.29"'
  - '"$305.09" -> "305.09"'
  - '"$183.28" -> "183.28"'
  - '"$24.32" -> "24.32"'
  - '"$155.38" -> "155.38"'
  - '"$53,852,036.58" -> "53852036.58"'
  - '"$7,000.05" -> "7000.05"'
  - '"$6,038.76" -> "6038.76"'
  - '"$170,447,508.32" -> "170447508.32"'
  - '"$4.60" -> "4.60"'
  - '"$783,012,344.46" -> "783012344.46"'
  - '"$312.89" -> "312.89"'
  - '"$895,648.65" -> "895648.65"'
  - '"$2.06" -> "2.06"'
  - '"$33,750.60" -> "33750.60"'
  - '"$0.19" -> "0.19"'
  - '"$1.16" -> "1.16"'
  - '"$60,511,226.43" -> "60511226.43"'
  - '"$431,127.80" -> "431127.80"'
  - '"$0.11" -> "0.11"'
  - '"$68.60" -> "68.60"'
---
signature: BigDecimal orderTotal(List<Item> items)
description: Total an order from its prices and quantities.
types: ["record Item(BigDecimal price, int quantity)"]
reference: |
  static BigDecimal orderTotal(List<Item> items) {
      return items.stream()
              .map(item -> item.price().multiply(BigDecimal.valueOf(item.quantity())))
              .reduce(BigDecimal.ZERO, BigDecimal::add);
  }
examples:
  - '[{"price": "2.50", "quantity": 2}, {"price": "1.00", "quantity": 3}] -> "8.00"'
  - '[{"price": "19.99", "quantity": 3}] -> "59.97"'
  - '[{"price": "5.00", "quantity": 1}, {"price": "0.75", "quantity": 4}, {"price": "12.10", "quantity": 2}] -> "32.20"'
  - '[{"price": "3.20", "quantity": 5}, {"price": "8.00", "quantity": 1}] -> "24.00"'
checks:
  - '[{"price": "4.00", "quantity": 1}, {"price": "4.00", "quantity": 1}] -> "8.00"'
  - '[{"price": "5.10", "quantity": 6}, {"price": "23.95", "quantity": 5}, {"price": "78.68", "quantity": 6}] -> "622.43"'
  - '[{"price": "7.89", "quantity": 1}, {"price": "3.34", "quantity": 4}, {"price": "36.80", "quantity": 3}, {"price": "3.18", "quantity": 6}] -> "150.73"'
  - '[{"price": "37.35", "quantity": 3}, {"price": "51.12", "quantity": 3}, {"price": "1.25", "quantity": 7}, {"price": "57.44", "quantity": 1}] -> "331.60"'
  - '[{"price": "36.99", "quantity": 9}, {"price": "1.24", "quantity": 2}, {"price": "18.03", "quantity": 8}, {"price": "1.48", "quantity": 8}] -> "491.47"'
  - '[{"price": "54.99", "quantity": 4}, {"price": "38.01", "quantity": 2}] -> "295.98"'
  - '[{"price": "58.25", "quantity": 3}, {"price": "1.83", "quantity": 1}, {"price": "2.60", "quantity": 8}, {"price": "73.09", "quantity": 1}] -> "270.47"'
  - '[{"price": "68.56", "quantity": 5}, {"price": "36.11", "quantity": 8}] -> "631.68"'
  - '[{"price": "1.96", "quantity": 2}, {"price": "6.68", "quantity": 2}, {"price": "2.08", "quantity": 2}, {"price": "6.02", "quantity": 3}] -> "39.50"'
  - '[{"price": "23.03", "quantity": 3}, {"price": "2.98", "quantity": 6}] -> "86.97"'
  - '[{"price": "3.96", "quantity": 6}, {"price": "9.65", "quantity": 3}, {"price": "1.00", "quantity": 9}, {"price": "45.23", "quantity": 9}] -> "468.78"'
  - '[{"price": "2.30", "quantity": 3}, {"price": "2.72", "quantity": 6}, {"price": "3.37", "quantity": 1}] -> "26.59"'
  - '[{"price": "27.43", "quantity": 6}, {"price": "38.72", "quantity": 3}, {"price": "66.13", "quantity": 9}] -> "875.91"'
  - '[{"price": "19.78", "quantity": 1}, {"price": "12.07", "quantity": 7}] -> "104.27"'
  - '[{"price": "15.81", "quantity": 1}] -> "15.81"'
  - '[{"price": "87.67", "quantity": 6}, {"price": "77.17", "quantity": 1}, {"price": "36.63", "quantity": 3}] -> "713.08"'
  - '[{"price": "2.92", "quantity": 8}, {"price": "40.78", "quantity": 6}, {"price": "8.70", "quantity": 8}] -> "337.64"'
  - '[{"price": "1.48", "quantity": 9}, {"price": "3.23", "quantity": 3}] -> "23.01"'
  - '[{"price": "2.61", "quantity": 4}, {"price": "5.00", "quantity": 4}, {"price": "12.15", "quantity": 7}] -> "115.49"'
  - '[{"price": "2.97", "quantity": 7}] -> "20.79"'
  - '[{"price": "32.57", "quantity": 1}, {"price": "73.44", "quantity": 3}, {"price": "2.85", "quantity": 8}, {"price": "16.32", "quantity": 1}] -> "292.01"'
  - '[{"price": "2.56", "quantity": 8}] -> "20.48"'
  - '[{"price": "4.67", "quantity": 9}, {"price": "53.37", "quantity": 2}, {"price": "23.75", "quantity": 9}, {"price": "6.92", "quantity": 7}] -> "410.96"'
  - '[{"price": "7.05", "quantity": 9}, {"price": "22.83", "quantity": 8}, {"price": "1.81", "quantity": 5}] -> "255.14"'
  - '[{"price": "23.39", "quantity": 7}, {"price": "7.59", "quantity": 8}, {"price": "1.44", "quantity": 5}, {"price": "3.80", "quantity": 9}] -> "265.85"'
