# /top contests and /top points, for a day or a week.
top.contests-in: "&6&lMás concursos ganados &7({period})"
top.points-in: "&6&lMás {currency} ganados &7({period})"
