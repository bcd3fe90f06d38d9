signature: int ageInYears(LocalDate birthday, LocalDate today)
description: Work out somebody's age from their date of birth.
reference: |
  static int ageInYears(LocalDate birthday, LocalDate today) {
      return Period.between(birthday, today).getYears();
  }
examples:
  - 'LocalDate.of(1990, 5, 15), LocalDate.of(2024, 6, 1) -> 34'
  - 'LocalDate.of(2000, 12, 25), LocalDate.of(2024, 6, 1) -> 23'
  - 'LocalDate.of(1985, 1, 10), LocalDate.of(2023, 3, 20) -> 38'
  - 'LocalDate.of(2010, 8, 30), LocalDate.of(2024, 2, 14) -> 13'
checks:
  - 'LocalDate.of(2000, 6, 15), LocalDate.of(2018, 6, 15) -> 18'
  - 'LocalDate.of(2000, 6, 15), LocalDate.of(2018, 6, 14) -> 17'
  - 'LocalDate.of(1960, 3, 20), LocalDate.of(2025, 3, 18) -> 64'
  - 'LocalDate.of(2023, 9, 1), LocalDate.of(2024, 3, 1) -> 0'
  - 'LocalDate.of(2000, 3, 1), LocalDate.of(2021, 3, 1) -> 21'
  - 'LocalDate.of(1979, 12, 16), LocalDate.of(2030, 3, 15) -> 50'
  - 'LocalDate.of(1959, 11, 5), LocalDate.of(2028, 10, 30) -> 68'
  - 'LocalDate.of(1957, 8, 2), LocalDate.of(2029, 9, 4) -> 72'
  - 'LocalDate.of(1996, 4, 17), LocalDate.of(2024, 8, 19) -> 28'
  - 'LocalDate.of(1945, 5, 17), LocalDate.of(2029, 3, 28) -> 83'
  - 'LocalDate.of(1960, 4, 18), LocalDate.of(2022, 1, 9) -> 61'
  - 'LocalDate.of(1983, 11, 11), LocalDate.of(2023, 12, 26) -> 40'
  - 'LocalDate.of(1990, 7, 1), LocalDate.of(2019, 4, 29) -> 28'
  - 'LocalDate.of(2000, 5, 25), LocalDate.of(2030, 3, 31) -> 29'
  - 'LocalDate.of(1949, 2, 21), LocalDate.of(2024, 2, 21) -> 75'
  - 'LocalDate.of(2013, 12, 5), LocalDate.of(2020, 1, 20) -> 6'
  - 'LocalDate.of(2001, 12, 30), LocalDate.of(2027, 10, 12) -> 25'
  - 'LocalDate.of(1988, 11, 18), LocalDate.of(2020, 6, 29) -> 31'
  - 'LocalDate.of(2001, 7, 27), LocalDate.of(2027, 6, 22) -> 25'
  - 'LocalDate.of(1961, 7, 17), LocalDate.of(2024, 10, 5) -> 63'
  - 'LocalDate.of(2005, 8, 8), LocalDate.of(2030, 11, 11) -> 25'
  - 'LocalDate.of(1970, 3, 13), LocalDate.of(2018, 5, 5) -> 48'
  - 'LocalDate.of(1960, 12, 24), LocalDate.of(2023, 6, 15) -> 62'
  - 'LocalDate.of(1987, 9, 2), LocalDate.of(2023, 7, 16) -> 35'
  - 'LocalDate.of(2016, 5, 27), LocalDate.of(2024, 6, 28) -> 8'
---
signature: LocalDate mondayOfWeek(LocalDate date)
description: Get the Monday with which a date's week begins.
reference: |
  static LocalDate mondayOfWeek(LocalDate date) {
      return date.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
  }
examples:
  - 'LocalDate.of(2024, 6, 5) -> LocalDate.of(2024, 6, 3)'
  - 'LocalDate.of(2024, 6, 10) -> LocalDate.of(2024, 6, 10)'
  - 'LocalDate.of(2024, 3, 17) -> LocalDate.of(2024, 3, 11)'
  - 'LocalDate.of(2023, 11, 24) -> LocalDate.of(2023, 11, 20)'
checks:
  - 'LocalDate.of(2025, 1, 1) -> LocalDate.of(2024, 12, 30)'
  - 'LocalDate.of(2024, 3, 1) -> LocalDate.of(2024, 2, 26)'
  - 'LocalDate.of(2023, 1, 1) -> LocalDate.of(2022, 12, 26)'
  - 'LocalDate.of(2024, 1, 1) -> LocalDate.of(2024, 1, 1)'
  - 'LocalDate.of(2024, 4, 11) -> LocalDate.of(2024, 4, 8)'
  - 'LocalDate.of(2028, 3, 2) -> LocalDate.of(2028, 2, 28)'
  - 'LocalDate.of(2029, 10, 12) -> LocalDate.of(2029, 10, 8)'
  - 'LocalDate.of(2027, 3, 28) -> LocalDate.of(2027, 3, 22)'
  - 'LocalDate.of(2030, 2, 11) -> LocalDate.of(2030, 2, 11)'
  - 'LocalDate.of(2024, 10, 26) -> LocalDate.of(2024, 10, 21)'
  - 'LocalDate.of(2022, 3, 24) -> LocalDate.of(2022, 3, 21)'
  - 'LocalDate.of(2028, 11, 2) -> LocalDate.of(2028, 10, 30)'
  - 'LocalDate.of(2023, 6, 5) -> LocalDate.of(2023, 6, 5)'
  - 'LocalDate.of(2027, 12, 1) -> LocalDate.of(2027, 11, 29)'
  - 'LocalDate.of(2026, 9, 12) -> LocalDate.of(2026, 9, 7)'
  - 'LocalDate.of(2021, 12, 10) -> LocalDate.of(2021, 12, 6)'
  - 'LocalDate.of(2030, 10, 6) -> LocalDate.of(2030, 9, 30)'
  - 'LocalDate.of(2023, 12, 22) -> LocalDate.of(2023, 12, 18)'
  - 'LocalDate.of(2018, 3, 25) -> LocalDate.of(2018, 3, 19)'
  - 'LocalDate.of(2024, 10, 19) -> LocalDate.of(2024, 10, 14)'
  - 'LocalDate.of(2019, 2, 5) -> LocalDate.of(2019, 2, 4)'
  - 'LocalDate.of(2022, 7, 16) -> LocalDate.of(2022, 7, 11)'
  - 'LocalDate.of(2029, 5, 11) -> LocalDate.of(2029, 5, 7)'
  - 'LocalDate.of(2029, 8, 9) -> LocalDate.of(2029, 8, 6)'
  - 'LocalDate.of(2025, 1, 29) -> LocalDate.of(2025, 1, 27)'
---
signature: LocalDate addBusinessDays(LocalDate date, int days)
description: Add working days to a date, skipping weekends.
reference: |
  static LocalDate addBusinessDays(LocalDate date, int days) {
      LocalDate result = date;
      for (int left = days; left > 0; ) {
          result = result.plusDays(1);
          if (result.getDayOfWeek().getValue() <= 5) {
              left--;
          }
      }
      return result;
  }
examples:
  - 'LocalDate.of(2024, 6, 3), 2 -> LocalDate.of(2024, 6, 5)'
  - 'LocalDate.of(2024, 6, 7), 1 -> LocalDate.of(2024, 6, 10)'
  - 'LocalDate.of(2024, 6, 5), 5 -> LocalDate.of(2024, 6, 12)'
  - 'LocalDate.of(2024, 3, 14), 3 -> LocalDate.of(2024, 3, 19)'
  - 'LocalDate.of(2024, 1, 8), 10 -> LocalDate.of(2024, 1, 22)'
checks:
  - 'LocalDate.of(2024, 12, 30), 5 -> LocalDate.of(2025, 1, 6)'
  - 'LocalDate.of(2024, 6, 3), 4 -> LocalDate.of(2024, 6, 7)'
  - 'LocalDate.of(2024, 6, 4), 0 -> LocalDate.of(2024, 6, 4)'
  - 'LocalDate.of(2022, 11, 24), 1 -> LocalDate.of(2022, 11, 25)'
  - 'LocalDate.of(2021, 1, 22), 15 -> LocalDate.of(2021, 2, 12)'
  - 'LocalDate.of(2019, 9, 2), 21 -> LocalDate.of(2019, 10, 1)'
  - 'LocalDate.of(2022, 2, 23), 19 -> LocalDate.of(2022, 3, 22)'
  - 'LocalDate.of(2029, 4, 10), 17 -> LocalDate.of(2029, 5, 3)'
  - 'LocalDate.of(2029, 3, 2), 16 -> LocalDate.of(2029, 3, 26)'
  - 'LocalDate.of(2023, 4, 13), 23 -> LocalDate.of(2023, 5, 16)'
  - 'LocalDate.of(2026, 2, 25), 5 -> LocalDate.of(2026, 3, 4)'
  - 'LocalDate.of(2021, 8, 26), 8 -> LocalDate.of(2021, 9, 7)'
  - 'LocalDate.of(2030, 8, 28), 19 -> LocalDate.of(2030, 9, 24)'
  - 'LocalDate.of(2024, 1, 11), 2 -> LocalDate.of(2024, 1, 15)'
  - 'LocalDate.of(2020, 3, 6), 22 -> LocalDate.of(2020, 4, 7)'
  - 'LocalDate.of(2028, 2, 7), 21 -> LocalDate.of(2028, 3, 7)'
  - 'LocalDate.of(2027, 12, 24), 1 -> LocalDate.of(2027, 12, 27)'
  - 'LocalDate.of(2027, 6, 29), 15 -> LocalDate.of(2027, 7, 20)'
  - 'LocalDate.of(2025, 9, 15), 19 -> LocalDate.of(2025, 10, 10)'
  - 'LocalDate.of(2027, 10, 25), 12 -> LocalDate.of(2027, 11, 10)'
  - 'LocalDate.of(2019, 8, 13), 18 -> LocalDate.of(2019, 9, 6)'
  - 'LocalDate.of(2025, 2, 26), 25 -> LocalDate.of(2025, 4, 2)'
  - 'LocalDate.of(2029, 6, 28), 21 -> LocalDate.of(2029, 7, 27)'
  - 'LocalDate.of(2025, 2, 28), 5 -> LocalDate.of(2025, 3, 7)'
  - 'LocalDate.of(2023, 11, 2), 23 -> LocalDate.of(2023, 12, 5)'
---
signature: String formatDayMonthYear(LocalDate date)
description: Write a date as dd/MM/yyyy.
reference: |
  static String formatDayMonthYear(LocalDate date) {
      return date.format(DateTimeFormatter.ofPattern("dd/MM/yyyy"));
  }
examples:
  - 'LocalDate.of(2024, 3, 15) -> "15/03/2024"'
  - 'LocalDate.of(2023, 12, 25) -> "25/12/2023"'
  - 'LocalDate.of(2024, 7, 4) -> "04/07/2024"'
  - 'LocalDate.of(1999, 10, 31) -> "31/10/1999"'
checks:
  - 'LocalDate.of(2024, 12, 30) -> "30/12/2024"'
  - 'LocalDate.of(2021, 1, 1) -> "01/01/2021"'
  - 'LocalDate.of(2024, 2, 29) -> "29/02/2024"'
  - 'LocalDate.of(2029, 8, 21) -> "21/08/2029"'
  - 'LocalDate.of(2005, 5, 3) -> "03/05/2005"'
  - 'LocalDate.of(1982, 10, 10) -> "10/10/1982"'
  - 'LocalDate.of(2003, 8, 23) -> "23/08/2003"'
  - 'LocalDate.of(1972, 8, 9) -> "09/08/1972"'
  - 'LocalDate.of(1998, 6, 1) -> "01/06/1998"'
  - 'LocalDate.of(1991, 5, 26) -> "26/05/1991"'
  - 'LocalDate.of(2025, 12, 21) -> "21/12/2025"'
  - 'LocalDate.of(1978, 3, 24) -> "24/03/1978"'
  - 'LocalDate.of(2005, 7, 8) -> "08/07/2005"'
  - 'LocalDate.of(2021, 4, 10) -> "10/04/2021"'
  - 'LocalDate.of(2033, 1, 21) -> "21/01/2033"'
  - 'LocalDate.of(1994, 2, 1) -> "01/02/1994"'
  - 'LocalDate.of(1988, 5, 26) -> "26/05/1988"'
  - 'LocalDate.of(1984, 6, 1) -> "01/06/1984"'
  - 'LocalDate.of(2038, 8, 29) -> "29/08/2038"'
  - 'LocalDate.of(1973, 9, 25) -> "25/09/1973"'
  - 'LocalDate.of(1975, 6, 20) -> "20/06/1975"'
  - 'LocalDate.of(2022, 8, 17) -> "17/08/2022"'
  - 'LocalDate.of(2023, 5, 1) -> "01/05/2023"'
  - 'LocalDate.of(1980, 12, 14) -> "14/12/1980"'
  - 'LocalDate.of(1981, 11, 17) -> "17/11/1981"'
---
signature: LocalDate epochMillisToUtcDate(long epochMillis)
description: Convert a Unix timestamp in milliseconds to its date in UTC.
reference: |
  static LocalDate epochMillisToUtcDate(long epochMillis) {
      return Instant.ofEpochMilli(epochMillis).atZone(ZoneOffset.UTC).toLocalDate();
  }
examples:
  - '1700000000000 -> LocalDate.of(2023, 11, 14)'
  - '1718000000000 -> LocalDate.of(2024, 6, 10)'
  - '0 -> LocalDate.of(1970, 1, 1)'
  - '1609459200000 -> LocalDate.of(2021, 1, 1)'
checks:
  - '86399999 -> LocalDate.of(1970, 1, 1)'
  - '86400000 -> LocalDate.of(1970, 1, 2)'
  - '1709251199999 -> LocalDate.of(2024, 2, 29)'
  - '1709251200000 -> LocalDate.of(2024, 3, 1)'
  - '346402743631 -> LocalDate.of(1980, 12, 23)'
  - '1327227712038 -> LocalDate.of(2012, 1, 22)'
  - '1958912919520 -> LocalDate.of(2032, 1, 28)'
  - '182283868543 -> LocalDate.of(1975, 10, 11)'
  - '1470398906467 -> LocalDate.of(2016, 8, 5)'
  - '251469918556 -> LocalDate.of(1977, 12, 20)'
  - '1601361390267 -> LocalDate.of(2020, 9, 29)'
  - '607401261255 -> LocalDate.of(1989, 4, 1)'
  - '1153154436732 -> LocalDate.of(2006, 7, 17)'
  - '333414752174 -> LocalDate.of(1980, 7, 25)'
  - '1954208331542 -> LocalDate.of(2031, 12, 5)'
  - '560181205434 -> LocalDate.of(1987, 10, 2)'
  - '1417034728517 -> LocalDate.of(2014, 11, 26)'
  - '1549636584696 -> LocalDate.of(2019, 2, 8)'
  - '1530182727490 -> LocalDate.of(2018, 6, 28)'
  - '654193305680 -> LocalDate.of(1990, 9, 24)'
  - '766329383639 -> LocalDate.of(1994, 4, 14)'
  - '1699109224845 -> LocalDate.of(2023, 11, 4)'
  - '610868641945 -> LocalDate.of(1989, 5, 11)'
  - '2017321459856 -> LocalDate.of(2033, 12, 4)'
  - '2056828268229 -> LocalDate.of(2035, 3, 6)'
