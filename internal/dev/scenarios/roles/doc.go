// Package roles has the scenarios of roles and permissions.
package roles
