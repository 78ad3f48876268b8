// Package release tests that a folder written by an earlier release opens whole.
//
// Each folder in testdata was written by a released binary, driven by the command in write, and never changes.
// Its answers.json holds what that binary said about it: the JSON of some commands, and of some web routes.
package release
