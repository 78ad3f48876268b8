// Package contests has only tests. They play whole contests through connections to a server on a fake
// clock: the queue, each phase, spectating, rejoining, and games that panic.
package contests
