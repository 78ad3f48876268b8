// Package duels has the whole-server scenarios of duels, cups and tournaments.
package duels
