// Package contesthall holds the files at the root of the repository that the server embeds.
package contesthall

import _ "embed"

//go:embed halls.example.yml
var exampleConfig string

// ExampleConfig returns halls.example.yml, which the server runs when there is no halls.yml.
func ExampleConfig() []byte { return []byte(exampleConfig) }
