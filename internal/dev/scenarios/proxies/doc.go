// Package proxies has the scenarios of players who come through a proxy: from Bedrock, or with a PROXY header.
package proxies
