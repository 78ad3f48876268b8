// Package arenas has only tests. They play the games in the world, through a connection, as a client with a body that
// knows no more than what the server has sent it.
//
// Each game's file has a function that plays it, and a test that gives that function to checkArena.
package arenas
