package messages

import (
	"io/fs"
	"maps"
	"testing"

	"gopkg.in/yaml.v3"
)

func TestTheShippedFilesAreReadAsYAMLReadsThem(t *testing.T) {
	files, err := fs.Glob(locales, "locales/*/*.yml")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, file := range files {
		var want map[string]string
		if content, _ := locales.ReadFile(file); yaml.Unmarshal(content, &want) != nil {
			t.Errorf("%s is not YAML", file)
		}
		got := map[string]string{}
		if err := readShipped(file, got); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s is read differently: %v", file, err)
		}
	}
}
