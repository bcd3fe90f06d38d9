signature: long minutesBetween(LocalDateTime start, LocalDateTime end)
description: Count the minutes from one moment to another.
reference: |
  static long minutesBetween(LocalDateTime start, LocalDateTime end) {
      return Duration.between(start, end).toMinutes();
  }
examples:
  - 'LocalDateTime.of(2024, 3, 1, 9, 0), LocalDateTime.of(2024, 3, 1, 9, 45) -> 45'
  - 'LocalDateTime.of(2024, 3, 1, 8, 30), LocalDateTime.of(2024, 3, 1, 17, 0) -> 510'
  - 'LocalDateTime.of(2024, 5, 10, 23, 0), LocalDateTime.of(2024, 5, 11, 1, 15) -> 135'
  - 'LocalDateTime.of(2023, 11, 20, 12, 10), LocalDateTime.of(2023, 11, 20, 14, 5) -> 115'
checks:
  - 'LocalDateTime.of(2024, 6, 1, 10, 0), LocalDateTime.of(2024, 6, 1, 10, 0) -> 0'
  - 'LocalDateTime.of(2023, 12, 31, 23, 59), LocalDateTime.of(2024, 1, 1, 0, 1) -> 2'
  - 'LocalDateTime.of(2024, 2, 28, 12, 0), LocalDateTime.of(2024, 3, 1, 12, 0) -> 2880'
  - 'LocalDateTime.of(2027, 4, 25, 21, 43), LocalDateTime.of(2027, 4, 29, 23, 49) -> 5886'
  - 'LocalDateTime.of(2029, 9, 6, 21, 43), LocalDateTime.of(2029, 9, 8, 7, 8) -> 2005'
  - 'LocalDateTime.of(2024, 3, 7, 16, 20), LocalDateTime.of(2024, 3, 7, 17, 36) -> 76'
  - 'LocalDateTime.of(2025, 7, 11, 8, 17), LocalDateTime.of(2025, 7, 15, 5, 58) -> 5621'
  - 'LocalDateTime.of(2023, 8, 14, 23, 48), LocalDateTime.of(2023, 8, 17, 20, 59) -> 4151'
  - 'LocalDateTime.of(2021, 8, 31, 7, 25), LocalDateTime.of(2021, 8, 31, 11, 59) -> 274'
  - 'LocalDateTime.of(2028, 10, 14, 6, 45), LocalDateTime.of(2028, 10, 14, 6, 49) -> 4'
  - 'LocalDateTime.of(2024, 10, 17, 6, 55), LocalDateTime.of(2024, 10, 21, 9, 13) -> 5898'
  - 'LocalDateTime.of(2023, 7, 24, 7, 20), LocalDateTime.of(2023, 7, 26, 7, 3) -> 2863'
  - 'LocalDateTime.of(2023, 12, 28, 22, 26), LocalDateTime.of(2023, 12, 29, 19, 33) -> 1267'
  - 'LocalDateTime.of(2030, 2, 19, 19, 30), LocalDateTime.of(2030, 2, 19, 23, 23) -> 233'
  - 'LocalDateTime.of(2018, 8, 5, 15, 40), LocalDateTime.of(2018, 8, 5, 15, 48) -> 8'
  - 'LocalDateTime.of(2030, 4, 9, 12, 2), LocalDateTime.of(2030, 4, 9, 13, 56) -> 114'
  - 'LocalDateTime.of(2025, 12, 13, 0, 16), LocalDateTime.of(2025, 12, 13, 1, 19) -> 63'
  - 'LocalDateTime.of(2022, 5, 10, 4, 43), LocalDateTime.of(2022, 5, 19, 9, 4) -> 13221'
  - 'LocalDateTime.of(2020, 6, 7, 0, 54), LocalDateTime.of(2020, 6, 7, 2, 28) -> 94'
  - 'LocalDateTime.of(2023, 5, 30, 12, 56), LocalDateTime.of(2023, 5, 30, 21, 34) -> 518'
  - 'LocalDateTime.of(2027, 7, 10, 7, 39), LocalDateTime.of(2027, 7, 10, 8, 14) -> 35'
  - 'LocalDateTime.of(2025, 12, 19, 8, 48), LocalDateTime.of(2025, 12, 19, 12, 55) -> 247'
  - 'LocalDateTime.of(2027, 12, 19, 11, 23), LocalDateTime.of(2027, 12, 19, 17, 21) -> 358'
  - 'LocalDateTime.of(2025, 8, 13, 16, 32), LocalDateTime.of(2025, 8, 15, 11, 9) -> 2557'
  - 'LocalDateTime.of(2025, 9, 5, 4, 5), LocalDateTime.of(2025, 9, 5, 4, 9) -> 4'
---
signature: LocalDate lastDayOfMonth(LocalDate date)
description: Get the last day of a date's month.
reference: |
  static LocalDate lastDayOfMonth(LocalDate date) {
      return date.with(TemporalAdjusters.lastDayOfMonth());
  }
examples:
  - 'LocalDate.of(2024, 1, 15) -> LocalDate.of(2024, 1, 31)'
  - 'LocalDate.of(2024, 2, 10) -> LocalDate.of(2024, 2, 29)'
  - 'LocalDate.of(2023, 4, 1) -> LocalDate.of(2023, 4, 30)'
  - 'LocalDate.of(2023, 11, 20) -> LocalDate.of(2023, 11, 30)'
checks:
  - 'LocalDate.of(2023, 2, 10) -> LocalDate.of(2023, 2, 28)'
  - 'LocalDate.of(2024, 12, 31) -> LocalDate.of(2024, 12, 31)'
  - 'LocalDate.of(2024, 1, 31) -> LocalDate.of(2024, 1, 31)'
  - 'LocalDate.of(2100, 2, 1) -> LocalDate.of(2100, 2, 28)'
  - 'LocalDate.of(2028, 2, 29) -> LocalDate.of(2028, 2, 29)'
  - 'LocalDate.of(2023, 11, 18) -> LocalDate.of(2023, 11, 30)'
  - 'LocalDate.of(2019, 11, 14) -> LocalDate.of(2019, 11, 30)'
  - 'LocalDate.of(2020, 5, 21) -> LocalDate.of(2020, 5, 31)'
  - 'LocalDate.of(2019, 10, 14) -> LocalDate.of(2019, 10, 31)'
  - 'LocalDate.of(2029, 11, 29) -> LocalDate.of(2029, 11, 30)'
  - 'LocalDate.of(2019, 1, 2) -> LocalDate.of(2019, 1, 31)'
  - 'LocalDate.of(2020, 8, 16) -> LocalDate.of(2020, 8, 31)'
  - 'LocalDate.of(2018, 1, 13) -> LocalDate.of(2018, 1, 31)'
  - 'LocalDate.of(2024, 12, 4) -> LocalDate.of(2024, 12, 31)'
  - 'LocalDate.of(2029, 7, 18) -> LocalDate.of(2029, 7, 31)'
  - 'LocalDate.of(2030, 2, 28) -> LocalDate.of(2030, 2, 28)'
  - 'LocalDate.of(2021, 8, 11) -> LocalDate.of(2021, 8, 31)'
  - 'LocalDate.of(2022, 10, 30) -> LocalDate.of(2022, 10, 31)'
  - 'LocalDate.of(2022, 11, 16) -> LocalDate.of(2022, 11, 30)'
  - 'LocalDate.of(2022, 3, 19) -> LocalDate.of(2022, 3, 31)'
  - 'LocalDate.of(2018, 4, 23) -> LocalDate.of(2018, 4, 30)'
  - 'LocalDate.of(2028, 4, 22) -> LocalDate.of(2028, 4, 30)'
  - 'LocalDate.of(2028, 3, 18) -> LocalDate.of(2028, 3, 31)'
  - 'LocalDate.of(2024, 7, 7) -> LocalDate.of(2024, 7, 31)'
  - 'LocalDate.of(2020, 12, 14) -> LocalDate.of(2020, 12, 31)'
---
signature: boolean isWeekend(LocalDate date)
description: Tell whether a date is a Saturday or a Sunday.
reference: |
  static boolean isWeekend(LocalDate date) {
      DayOfWeek day = date.getDayOfWeek();
      return day == DayOfWeek.SATURDAY || day == DayOfWeek.SUNDAY;
  }
examples:
  - 'LocalDate.of(2024, 6, 1) -> true'
  - 'LocalDate.of(2024, 6, 2) -> true'
  - 'LocalDate.of(2024, 6, 3) -> false'
  - 'LocalDate.of(2024, 6, 7) -> false'
  - 'LocalDate.of(2024, 3, 13) -> false'
  - 'LocalDate.of(2023, 12, 24) -> true'
checks:
  - 'LocalDate.of(2020, 9, 15) -> false'
  - 'LocalDate.of(2020, 9, 8) -> false'
  - 'LocalDate.of(2022, 4, 16) -> true'
  - 'LocalDate.of(2024, 4, 26) -> false'
  - 'LocalDate.of(2029, 9, 20) -> false'
  - 'LocalDate.of(2021, 1, 10) -> true'
  - 'LocalDate.of(2024, 3, 16) -> true'
  - 'LocalDate.of(2029, 5, 31) -> false'
  - 'LocalDate.of(2026, 3, 1) -> true'
  - 'LocalDate.of(2027, 6, 16) -> false'
  - 'LocalDate.of(2028, 8, 6) -> true'
  - 'LocalDate.of(2024, 4, 11) -> false'
  - 'LocalDate.of(2030, 4, 26) -> false'
  - 'LocalDate.of(2026, 8, 6) -> false'
  - 'LocalDate.of(2023, 1, 11) -> false'
  - 'LocalDate.of(2027, 6, 22) -> false'
  - 'LocalDate.of(2023, 3, 27) -> false'
  - 'LocalDate.of(2029, 12, 2) -> true'
  - 'LocalDate.of(2029, 9, 10) -> false'
  - 'LocalDate.of(2030, 5, 14) -> false'
  - 'LocalDate.of(2021, 10, 31) -> true'
  - 'LocalDate.of(2019, 7, 7) -> true'
  - 'LocalDate.of(2028, 12, 9) -> true'
  - 'LocalDate.of(2025, 2, 10) -> false'
  - 'LocalDate.of(2019, 8, 24) -> true'
---
signature: int quarterOf(LocalDate date)
description: Find the quarter of the year that a date is in.
reference: |
  static int quarterOf(LocalDate date) {
      return (date.getMonthValue() - 1) / 3 + 1;
  }
examples:
  - 'LocalDate.of(2024, 1, 15) -> 1'
  - 'LocalDate.of(2024, 5, 20) -> 2'
  - 'LocalDate.of(2023, 8, 1) -> 3'
  - 'LocalDate.of(2024, 12, 25) -> 4'
  - 'LocalDate.of(2022, 2, 10) -> 1'
checks:
  - 'LocalDate.of(2024, 3, 31) -> 1'
  - 'LocalDate.of(2024, 4, 1) -> 2'
  - 'LocalDate.of(2023, 6, 30) -> 2'
  - 'LocalDate.of(2023, 7, 1) -> 3'
  - 'LocalDate.of(2025, 9, 30) -> 3'
  - 'LocalDate.of(2025, 10, 1) -> 4'
  - 'LocalDate.of(2026, 3, 28) -> 1'
  - 'LocalDate.of(2023, 12, 11) -> 4'
  - 'LocalDate.of(2021, 9, 4) -> 3'
  - 'LocalDate.of(2028, 9, 2) -> 3'
  - 'LocalDate.of(2027, 9, 26) -> 3'
  - 'LocalDate.of(2030, 3, 29) -> 1'
  - 'LocalDate.of(2027, 4, 9) -> 2'
  - 'LocalDate.of(2025, 9, 18) -> 3'
  - 'LocalDate.of(2030, 1, 8) -> 1'
  - 'LocalDate.of(2021, 2, 23) -> 1'
  - 'LocalDate.of(2019, 10, 28) -> 4'
  - 'LocalDate.of(2022, 1, 26) -> 1'
  - 'LocalDate.of(2023, 11, 7) -> 4'
  - 'LocalDate.of(2026, 7, 25) -> 3'
  - 'LocalDate.of(2027, 3, 20) -> 1'
  - 'LocalDate.of(2024, 3, 15) -> 1'
  - 'LocalDate.of(2018, 9, 13) -> 3'
  - 'LocalDate.of(2021, 10, 8) -> 4'
  - 'LocalDate.of(2021, 10, 23) -> 4'
---
signature: LocalDate parseUsDate(String text)
description: Read a date written as MM/dd/yyyy.
reference: |
  static LocalDate parseUsDate(String text) {
      return LocalDate.parse(text, DateTimeFormatter.ofPattern("MM/dd/yyyy"));
  }
examples:
  - '"03/15/2024" -> LocalDate.of(2024, 3, 15)'
  - '"12/25/2023" -> LocalDate.of(2023, 12, 25)'
  - '"07/04/1976" -> LocalDate.of(1976, 7, 4)'
  - '"10/31/2022" -> LocalDate.of(2022, 10, 31)'
checks:
  - '"01/02/2003" -> LocalDate.of(2003, 1, 2)'
  - '"02/29/2024" -> LocalDate.of(2024, 2, 29)'
  - '"09/08/2019" -> LocalDate.of(2019, 9, 8)'
  - '"12/04/2006" -> LocalDate.of(2006, 12, 4)'
  - '"11/16/2003" -> LocalDate.of(2003, 11, 16)'
  - '"07/09/2003" -> LocalDate.of(2003, 7, 9)'
  - '"09/11/1974" -> LocalDate.of(1974, 9, 11)'
  - '"01/17/1995" -> LocalDate.of(1995, 1, 17)'
  - '"01/03/2023" -> LocalDate.of(2023, 1, 3)'
  - '"04/05/2005" -> LocalDate.of(2005, 4, 5)'
  - '"12/27/2024" -> LocalDate.of(2024, 12, 27)'
  - '"03/11/2017" -> LocalDate.of(2017, 3, 11)'
  - '"10/23/2020" -> LocalDate.of(2020, 10, 23)'
  - '"07/19/1971" -> LocalDate.of(1971, 7, 19)'
  - '"07/14/2030" -> LocalDate.of(2030, 7, 14)'
  - '"07/13/2026" -> LocalDate.of(2026, 7, 13)'
  - '"06/03/1979" -> LocalDate.of(1979, 6, 3)'
  - '"09/13/2014" -> LocalDate.of(2014, 9, 13)'
  - '"12/15/1967" -> LocalDate.of(1967, 12, 15)'
  - '"10/19/1966" -> LocalDate.of(1966, 10, 19)'
  - '"08/04/1998" -> LocalDate.of(1998, 8, 4)'
  - '"12/10/2012" -> LocalDate.of(2012, 12, 10)'
  - '"04/22/1981" -> LocalDate.of(1981, 4, 22)'
  - '"05/09/2037" -> LocalDate.of(2037, 5, 9)'
  - '"06/15/1962" -> LocalDate.of(1962, 6, 15)'
---
signature: LocalDate nextFriday(LocalDate date)
description: Get the first Friday after a date.
reference: |
  static LocalDate nextFriday(LocalDate date) {
      return date.with(TemporalAdjusters.next(DayOfWeek.FRIDAY));
  }
examples:
  - 'LocalDate.of(2024, 6, 3) -> LocalDate.of(2024, 6, 7)'
  - 'LocalDate.of(2024, 6, 6) -> LocalDate.of(2024, 6, 7)'
  - 'LocalDate.of(2024, 6, 7) -> LocalDate.of(2024, 6, 14)'
  - 'LocalDate.of(2024, 3, 16) -> LocalDate.of(2024, 3, 22)'
checks:
  - 'LocalDate.of(2024, 12, 28) -> LocalDate.of(2025, 1, 3)'
  - 'LocalDate.of(2024, 2, 25) -> LocalDate.of(2024, 3, 1)'
  - 'LocalDate.of(2023, 10, 13) -> LocalDate.of(2023, 10, 20)'
  - 'LocalDate.of(2030, 8, 31) -> LocalDate.of(2030, 9, 6)'
  - 'LocalDate.of(2030, 5, 15) -> LocalDate.of(2030, 5, 17)'
  - 'LocalDate.of(2024, 10, 22) -> LocalDate.of(2024, 10, 25)'
  - 'LocalDate.of(2020, 8, 10) -> LocalDate.of(2020, 8, 14)'
  - 'LocalDate.of(2027, 1, 24) -> LocalDate.of(2027, 1, 29)'
  - 'LocalDate.of(2023, 4, 25) -> LocalDate.of(2023, 4, 28)'
  - 'LocalDate.of(2027, 7, 10) -> LocalDate.of(2027, 7, 16)'
  - 'LocalDate.of(2025, 3, 31) -> LocalDate.of(2025, 4, 4)'
  - 'LocalDate.of(2026, 5, 26) -> LocalDate.of(2026, 5, 29)'
  - 'LocalDate.of(2018, 9, 5) -> LocalDate.of(2018, 9, 7)'
  - 'LocalDate.of(2021, 9, 16) -> LocalDate.of(2021, 9, 17)'
  - 'LocalDate.of(2022, 5, 18) -> LocalDate.of(2022, 5, 20)'
  - 'LocalDate.of(2026, 9, 5) -> LocalDate.of(2026, 9, 11)'
  - 'LocalDate.of(2018, 1, 14) -> LocalDate.of(2018, 1, 19)'
  - 'LocalDate.of(2025, 5, 16) -> LocalDate.of(2025, 5, 23)'
  - 'LocalDate.of(2029, 1, 27) -> LocalDate.of(2029, 2, 2)'
  - 'LocalDate.of(2021, 10, 23) -> LocalDate.of(2021, 10, 29)'
  - 'LocalDate.of(2024, 3, 2) -> LocalDate.of(2024, 3, 8)'
  - 'LocalDate.of(2026, 5, 22) -> LocalDate.of(2026, 5, 29)'
  - 'LocalDate.of(2029, 2, 23) -> LocalDate.of(2029, 3, 2)'
  - 'LocalDate.of(2018, 6, 22) -> LocalDate.of(2018, 6, 29)'
  - 'LocalDate.of(2018, 6, 24) -> LocalDate.of(2018, 6, 29)'
---
signature: List<LocalDate> datesBetween(LocalDate start, LocalDate end)
description: List every date from one to another, both included.
reference: |
  static List<LocalDate> datesBetween(LocalDate start, LocalDate end) {
      return start.datesUntil(end.plusDays(1)).toList();
  }
examples:
  - 'LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 3) -> [LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 2), LocalDate.of(2024, 6, 3)]'
  - 'LocalDate.of(2024, 1, 30), LocalDate.of(2024, 2, 2) -> [LocalDate.of(2024, 1, 30), LocalDate.of(2024, 1, 31), LocalDate.of(2024, 2, 1), LocalDate.of(2024, 2, 2)]'
  - 'LocalDate.of(2023, 9, 10), LocalDate.of(2023, 9, 11) -> [LocalDate.of(2023, 9, 10), LocalDate.of(2023, 9, 11)]'
  - 'LocalDate.of(2024, 4, 15), LocalDate.of(2024, 4, 17) -> [LocalDate.of(2024, 4, 15), LocalDate.of(2024, 4, 16), LocalDate.of(2024, 4, 17)]'
checks:
  - 'LocalDate.of(2024, 5, 5), LocalDate.of(2024, 5, 5) -> [LocalDate.of(2024, 5, 5)]'
  - 'LocalDate.of(2024, 2, 27), LocalDate.of(2024, 3, 1) -> [LocalDate.of(2024, 2, 27), LocalDate.of(2024, 2, 28), LocalDate.of(2024, 2, 29), LocalDate.of(2024, 3, 1)]'
  - 'LocalDate.of(2023, 12, 30), LocalDate.of(2024, 1, 2) -> [LocalDate.of(2023, 12, 30), LocalDate.of(2023, 12, 31), LocalDate.of(2024, 1, 1), LocalDate.of(2024, 1, 2)]'
  - 'LocalDate.of(2023, 2, 27), LocalDate.of(2023, 3, 1) -> [LocalDate.of(2023, 2, 27), LocalDate.of(2023, 2, 28), LocalDate.of(2023, 3, 1)]'
  - 'LocalDate.of(2027, 9, 24), LocalDate.of(2027, 9, 28) -> [LocalDate.of(2027, 9, 24), LocalDate.of(2027, 9, 25), LocalDate.of(2027, 9, 26), LocalDate.of(2027, 9, 27), LocalDate.of(2027, 9, 28)]'
  - 'LocalDate.of(2021, 3, 7), LocalDate.of(2021, 3, 7) -> [LocalDate.of(2021, 3, 7)]'
  - 'LocalDate.of(2030, 9, 1), LocalDate.of(2030, 9, 3) -> [LocalDate.of(2030, 9, 1), LocalDate.of(2030, 9, 2), LocalDate.of(2030, 9, 3)]'
  - 'LocalDate.of(2021, 7, 7), LocalDate.of(2021, 7, 11) -> [LocalDate.of(2021, 7, 7), LocalDate.of(2021, 7, 8), LocalDate.of(2021, 7, 9), LocalDate.of(2021, 7, 10), LocalDate.of(2021, 7, 11)]'
  - 'LocalDate.of(2021, 3, 16), LocalDate.of(2021, 3, 21) -> [LocalDate.of(2021, 3, 16), LocalDate.of(2021, 3, 17), LocalDate.of(2021, 3, 18), LocalDate.of(2021, 3, 19), LocalDate.of(2021, 3, 20), LocalDate.of(2021, 3, 21)]'
  - 'LocalDate.of(2028, 10, 21), LocalDate.of(2028, 10, 21) -> [LocalDate.of(2028, 10, 21)]'
  - 'LocalDate.of(2019, 2, 2), LocalDate.of(2019, 2, 3) -> [LocalDate.of(2019, 2, 2), LocalDate.of(2019, 2, 3)]'
  - 'LocalDate.of(2023, 6, 12), LocalDate.of(2023, 6, 14) -> [LocalDate.of(2023, 6, 12), LocalDate.of(2023, 6, 13), LocalDate.of(2023, 6, 14)]'
  - 'LocalDate.of(2029, 8, 6), LocalDate.of(2029, 8, 10) -> [LocalDate.of(2029, 8, 6), LocalDate.of(2029, 8, 7), LocalDate.of(2029, 8, 8), LocalDate.of(2029, 8, 9), LocalDate.of(2029, 8, 10)]'
  - 'LocalDate.of(2018, 10, 21), LocalDate.of(2018, 10, 21) -> [LocalDate.of(2018, 10, 21)]'
  - 'LocalDate.of(2024, 7, 31), LocalDate.of(2024, 8, 1) -> [LocalDate.of(2024, 7, 31), LocalDate.of(2024, 8, 1)]'
  - 'LocalDate.of(2023, 8, 21), LocalDate.of(2023, 8, 23) -> [LocalDate.of(2023, 8, 21), LocalDate.of(2023, 8, 22), LocalDate.of(2023, 8, 23)]'
  - 'LocalDate.of(2018, 10, 5), LocalDate.of(2018, 10, 10) -> [LocalDate.of(2018, 10, 5), LocalDate.of(2018, 10, 6), LocalDate.of(2018, 10, 7), LocalDate.of(2018, 10, 8), LocalDate.of(2018, 10, 9), LocalDate.of(2018, 10, 10)]'
  - 'LocalDate.of(2027, 2, 22), LocalDate.of(2027, 2, 26) -> [LocalDate.of(2027, 2, 22), LocalDate.of(2027, 2, 23), LocalDate.of(2027, 2, 24), LocalDate.of(2027, 2, 25), LocalDate.of(2027, 2, 26)]'
  - 'LocalDate.of(2018, 10, 22), LocalDate.of(2018, 10, 27) -> [LocalDate.of(2018, 10, 22), LocalDate.of(2018, 10, 23), LocalDate.of(2018, 10, 24), LocalDate.of(2018, 10, 25), LocalDate.of(2018, 10, 26), LocalDate.of(2018, 10, 27)]'
  - 'LocalDate.of(2020, 4, 11), LocalDate.of(2020, 4, 15) -> [LocalDate.of(2020, 4, 11), LocalDate.of(2020, 4, 12), LocalDate.of(2020, 4, 13), LocalDate.of(2020, 4, 14), LocalDate.of(2020, 4, 15)]'
  - 'LocalDate.of(2019, 4, 5), LocalDate.of(2019, 4, 10) -> [LocalDate.of(2019, 4, 5), LocalDate.of(2019, 4, 6), LocalDate.of(2019, 4, 7), LocalDate.of(2019, 4, 8), LocalDate.of(2019, 4, 9), LocalDate.of(2019, 4, 10)]'
  - 'LocalDate.of(2024, 9, 21), LocalDate.of(2024, 9, 24) -> [LocalDate.of(2024, 9, 21), LocalDate.of(2024, 9, 22), LocalDate.of(2024, 9, 23), LocalDate.of(2024, 9, 24)]'
  - 'LocalDate.of(2020, 10, 29), LocalDate.of(2020, 11, 1) -> [LocalDate.of(2020, 10, 29), LocalDate.of(2020, 10, 30), LocalDate.of(2020, 10, 31), LocalDate.of(2020, 11, 1)]'
  - 'LocalDate.of(2027, 2, 3), LocalDate.of(2027, 2, 5) -> [LocalDate.of(2027, 2, 3), LocalDate.of(2027, 2, 4), LocalDate.of(2027, 2, 5)]'
  - 'LocalDate.of(2022, 1, 2), LocalDate.of(2022, 1, 7) -> [LocalDate.of(2022, 1, 2), LocalDate.of(2022, 1, 3), LocalDate.of(2022, 1, 4), LocalDate.of(2022, 1, 5), LocalDate.of(2022, 1, 6), LocalDate.of(2022, 1, 7)]'
---
signature: LocalTime roundDownToQuarterHour(LocalTime time)
description: Round a time down to a quarter of an hour.
reference: |
  static LocalTime roundDownToQuarterHour(LocalTime time) {
      return LocalTime.of(time.getHour(), time.getMinute() / 15 * 15);
  }
examples:
  - 'LocalTime.of(10, 7) -> LocalTime.of(10, 0)'
  - 'LocalTime.of(14, 38) -> LocalTime.of(14, 30)'
  - 'LocalTime.of(9, 15) -> LocalTime.of(9, 15)'
  - 'LocalTime.of(17, 59) -> LocalTime.of(17, 45)'
  - 'LocalTime.of(8, 22) -> LocalTime.of(8, 15)'
checks:
  - 'LocalTime.of(0, 0) -> LocalTime.of(0, 0)'
  - 'LocalTime.of(23, 59) -> LocalTime.of(23, 45)'
  - 'LocalTime.of(12, 44) -> LocalTime.of(12, 30)'
  - 'LocalTime.of(12, 45) -> LocalTime.of(12, 45)'
  - 'LocalTime.of(6, 30) -> LocalTime.of(6, 30)'
  - 'LocalTime.of(6, 22) -> LocalTime.of(6, 15)'
  - 'LocalTime.of(15, 27) -> LocalTime.of(15, 15)'
  - 'LocalTime.of(10, 50) -> LocalTime.of(10, 45)'
  - 'LocalTime.of(6, 5) -> LocalTime.of(6, 0)'
  - 'LocalTime.of(21, 20) -> LocalTime.of(21, 15)'
  - 'LocalTime.of(0, 30) -> LocalTime.of(0, 30)'
  - 'LocalTime.of(16, 4) -> LocalTime.of(16, 0)'
  - 'LocalTime.of(19, 29) -> LocalTime.of(19, 15)'
  - 'LocalTime.of(15, 47) -> LocalTime.of(15, 45)'
  - 'LocalTime.of(10, 29) -> LocalTime.of(10, 15)'
  - 'LocalTime.of(6, 55) -> LocalTime.of(6, 45)'
  - 'LocalTime.of(21, 41) -> LocalTime.of(21, 30)'
  - 'LocalTime.of(7, 53) -> LocalTime.of(7, 45)'
  - 'LocalTime.of(11, 48) -> LocalTime.of(11, 45)'
  - 'LocalTime.of(6, 49) -> LocalTime.of(6, 45)'
  - 'LocalTime.of(3, 11) -> LocalTime.of(3, 0)'
  - 'LocalTime.of(14, 47) -> LocalTime.of(14, 45)'
  - 'LocalTime.of(14, 44) -> LocalTime.of(14, 30)'
  - 'LocalTime.of(21, 28) -> LocalTime.of(21, 15)'
  - 'LocalTime.of(4, 28) -> LocalTime.of(4, 15)'
---
signature: String formatDuration(Duration duration)
description: Show a duration in hours and minutes.
reference: |
  static String formatDuration(Duration duration) {
      return duration.toHours() + "h " + duration.toMinutesPart() + "m";
  }
examples:
  - 'Duration.ofMinutes(90) -> "1h 30m"'
  - 'Duration.ofMinutes(125) -> "2h 5m"'
  - 'Duration.ofMinutes(45) -> "0h 45m"'
  - 'Duration.ofMinutes(480) -> "8h 0m"'
checks:
  - 'Duration.ofMinutes(0) -> "0h 0m"'
  - 'Duration.ofMinutes(59) -> "0h 59m"'
  - 'Duration.ofMinutes(60) -> "1h 0m"'
  - 'Duration.ofMinutes(1439) -> "23h 59m"'
  - 'Duration.ofMinutes(1500) -> "25h 0m"'
  - 'Duration.ofMinutes(3001) -> "50h 1m"'
  - 'Duration.ofMinutes(283) -> "4h 43m"'
  - 'Duration.ofMinutes(369) -> "6h 9m"'
  - 'Duration.ofMinutes(120) -> "2h 0m"'
  - 'Duration.ofMinutes(1843) -> "30h 43m"'
  - 'Duration.ofMinutes(224) -> "3h 44m"'
  - 'Duration.ofMinutes(36) -> "0h 36m"'
  - 'Duration.ofMinutes(643) -> "10h 43m"'
  - 'Duration.ofMinutes(443) -> "7h 23m"'
  - 'Duration.ofMinutes(1144) -> "19h 4m"'
  - 'Duration.ofMinutes(857) -> "14h 17m"'
  - 'Duration.ofMinutes(1215) -> "20h 15m"'
  - 'Duration.ofMinutes(13) -> "0h 13m"'
  - 'Duration.ofMinutes(265) -> "4h 25m"'
  - 'Duration.ofMinutes(981) -> "16h 21m"'
  - 'Duration.ofMinutes(9) -> "0h 9m"'
  - 'Duration.ofMinutes(1441) -> "24h 1m"'
  - 'Duration.ofMinutes(35) -> "0h 35m"'
  - 'Duration.ofMinutes(11) -> "0h 11m"'
  - 'Duration.ofMinutes(6) -> "0h 6m"'
---
signature: boolean isBetweenInclusive(LocalDate date, LocalDate start, LocalDate end)
description: Tell whether a date lies in a range, ends included.
reference: |
  static boolean isBetweenInclusive(LocalDate date, LocalDate start, LocalDate end) {
      return !date.isBefore(start) && !date.isAfter(end);
  }
examples:
  - 'LocalDate.of(2024, 6, 15), LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 30) -> true'
  - 'LocalDate.of(2024, 7, 2), LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 30) -> false'
  - 'LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 30) -> true'
  - 'LocalDate.of(2023, 12, 20), LocalDate.of(2024, 1, 1), LocalDate.of(2024, 12, 31) -> false'
  - 'LocalDate.of(2024, 3, 10), LocalDate.of(2024, 1, 1), LocalDate.of(2024, 12, 31) -> true'
checks:
  - 'LocalDate.of(2024, 5, 5), LocalDate.of(2024, 5, 5), LocalDate.of(2024, 5, 5) -> true'
  - 'LocalDate.of(2023, 6, 15), LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 30) -> false'
  - 'LocalDate.of(2024, 6, 30), LocalDate.of(2024, 6, 1), LocalDate.of(2024, 6, 30) -> true'
  - 'LocalDate.of(2029, 10, 7), LocalDate.of(2028, 10, 11), LocalDate.of(2028, 12, 12) -> false'
  - 'LocalDate.of(2023, 9, 30), LocalDate.of(2023, 9, 30), LocalDate.of(2023, 10, 27) -> true'
  - 'LocalDate.of(2020, 6, 2), LocalDate.of(2020, 8, 24), LocalDate.of(2021, 4, 3) -> false'
  - 'LocalDate.of(2018, 11, 5), LocalDate.of(2018, 7, 24), LocalDate.of(2018, 11, 4) -> false'
  - 'LocalDate.of(2025, 6, 6), LocalDate.of(2024, 9, 7), LocalDate.of(2025, 6, 5) -> false'
  - 'LocalDate.of(2021, 7, 19), LocalDate.of(2021, 2, 20), LocalDate.of(2021, 7, 18) -> false'
  - 'LocalDate.of(2021, 1, 17), LocalDate.of(2020, 11, 26), LocalDate.of(2021, 9, 16) -> true'
  - 'LocalDate.of(2027, 4, 1), LocalDate.of(2026, 11, 12), LocalDate.of(2027, 3, 31) -> false'
  - 'LocalDate.of(2023, 10, 23), LocalDate.of(2023, 10, 21), LocalDate.of(2024, 10, 5) -> true'
  - 'LocalDate.of(2030, 8, 30), LocalDate.of(2030, 8, 31), LocalDate.of(2031, 4, 16) -> false'
  - 'LocalDate.of(2030, 6, 29), LocalDate.of(2029, 9, 12), LocalDate.of(2029, 10, 11) -> false'
  - 'LocalDate.of(2022, 10, 17), LocalDate.of(2022, 10, 17), LocalDate.of(2022, 10, 28) -> true'
  - 'LocalDate.of(2027, 4, 28), LocalDate.of(2027, 8, 21), LocalDate.of(2028, 9, 18) -> false'
  - 'LocalDate.of(2024, 2, 10), LocalDate.of(2023, 8, 25), LocalDate.of(2024, 2, 9) -> false'
  - 'LocalDate.of(2020, 10, 13), LocalDate.of(2019, 9, 25), LocalDate.of(2020, 10, 13) -> true'
  - 'LocalDate.of(2024, 11, 23), LocalDate.of(2025, 10, 26), LocalDate.of(2026, 11, 15) -> false'
  - 'LocalDate.of(2024, 1, 30), LocalDate.of(2024, 1, 31), LocalDate.of(2024, 5, 31) -> false'
  - 'LocalDate.of(2029, 10, 9), LocalDate.of(2028, 9, 29), LocalDate.of(2029, 4, 9) -> false'
  - 'LocalDate.of(2019, 9, 4), LocalDate.of(2018, 1, 31), LocalDate.of(2018, 11, 24) -> false'
  - 'LocalDate.of(2022, 7, 16), LocalDate.of(2022, 7, 4), LocalDate.of(2022, 7, 15) -> false'
  - 'LocalDate.of(2027, 2, 4), LocalDate.of(2026, 2, 25), LocalDate.of(2026, 3, 19) -> false'
  - 'LocalDate.of(2025, 12, 18), LocalDate.of(2026, 3, 25), LocalDate.of(2026, 12, 9) -> false'
