// Package duels has the whole-server scenarios of duels and cups.
package duels
