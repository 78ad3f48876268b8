# Trouble with the disk, the database or the backups.

store.full: "&cThe server cannot save anything just now, so games and the shop are paused. Please tell an admin."
alert.disk-low: "&6The server's disk has {megabytes} MiB left. Games will stop when it is full."
alert.disk-full: "&cThe server has no room for results, so games and the shop are paused. Free some disk space before you restart it."
alert.lost: "&cThe database has been deleted or replaced. New results are held as pending. The server's log says what to do."
alert.backup: "&cThe automatic backup failed: {problem}"
permission.alerts: "Be told of trouble with the disk, the database or backups"
