package music

import "time"

// ExpireSongs makes the next call of Songs look at the folder.
func (l *Library) ExpireSongs() { l.index.scanned = time.Time{} }
