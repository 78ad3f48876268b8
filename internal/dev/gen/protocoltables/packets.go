package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// packets reads the game's packet report into each state's names, in order of id.
func (s sources) packets(folder string) (clientbound, serverbound map[string][]string, err error) {
	type packet struct {
		ID int `json:"protocol_id"`
	}
	path := filepath.Join(s.picoLimbo, folder, "reports", "packets.json")
	report, err := readJSON[map[string]map[string]map[string]packet](path)
	if err != nil {
		return nil, nil, err
	}
	lists := map[string]map[string][]string{"clientbound": {}, "serverbound": {}}
	for state, directions := range report {
		for direction, packets := range directions {
			names := make([]string, len(packets))
			for name, p := range packets {
				if p.ID >= len(names) || names[p.ID] != "" {
					return nil, nil, fmt.Errorf("%s: the %s ids of %s have a gap", path, direction, state)
				}
				names[p.ID] = strings.TrimPrefix(name, "minecraft:")
			}
			lists[direction][state] = names
		}
	}
	return lists["clientbound"], lists["serverbound"], nil
}
