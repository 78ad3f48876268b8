package config

import (
	"bytes"
	"encoding/json"

	"github.com/contesthall/contesthall/minigames"
)

// Schema returns the JSON Schema of halls.yml for editors. It knows one spelling of each key; Load accepts more.
func Schema(games minigames.List) ([]byte, error) {
	schema := append(object{
		{"$schema", "http://json-schema.org/draft-07/schema#"},
		{"title", "contesthall halls.yml"},
	}, defaults(".", games).declaration().schema()...)
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(schema)
	return out.Bytes(), err
}

func typed(types ...string) object {
	if len(types) == 1 {
		return object{{"type", types[0]}}
	}
	return object{{"type", types}}
}

func bounded(schema object, least, most float64) object {
	return schema.with("minimum", least).with("maximum", most)
}

func sectionSchema(keys []key) object {
	properties := object{}
	for _, k := range keys {
		schema := append(object{{"description", k.description()}}, k.schema()...)
		if shown := k.show(); k.keys == nil && !isUnset(shown) {
			schema = schema.with("default", shown)
		}
		properties = append(properties, member{k.name, schema})
	}
	return typed("object", "null").
		with("properties", properties).
		with("patternProperties", object{{"^x-", true}}).
		with("additionalProperties", false)
}

func tableSchema(item value) object {
	return typed("object", "null").with("additionalProperties", item.schema())
}

func (k key) description() string {
	if k.restart {
		return k.help + " Needs a restart."
	}
	return k.help
}

func isUnset(shown any) bool {
	encoded, err := json.Marshal(shown)
	return err != nil || string(encoded) == `""` || string(encoded) == "null"
}
