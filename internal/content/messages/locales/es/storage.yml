# Problemas con el disco, la base de datos o las copias de seguridad.

store.full: "&cEl servidor no puede guardar nada ahora, así que los juegos y la tienda están en pausa. Avisa a un admin."
alert.disk-low: "&6Al disco del servidor le quedan {megabytes} MiB. Los juegos se detendrán cuando se llene."
alert.disk-full: "&cEl servidor no tiene espacio para los resultados, así que los juegos y la tienda están en pausa. Libera espacio antes de reiniciarlo."
alert.lost: "&cLa base de datos se ha borrado o sustituido. Los resultados nuevos quedan pendientes. El registro del servidor dice qué hacer."
alert.backup: "&cLa copia de seguridad automática ha fallado: {problem}"
permission.alerts: "Recibir avisos de problemas con el disco, la base de datos o las copias"
