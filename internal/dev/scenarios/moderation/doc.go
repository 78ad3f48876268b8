// Package moderation has only tests. Staff and troublemakers meet there, on one server and on two.
package moderation
