# /top contests and /top points, for a day or a week.
top.contests-in: "&6&lMost contests won &7({period})"
top.points-in: "&6&lMost {currency} earned &7({period})"
