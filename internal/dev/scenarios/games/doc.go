// Package games has only tests. They play every game, and use every free-play command, through
// a connection, as a client that knows no more than what the server has sent it.
package games
