package config

import (
	"strings"

	"github.com/contesthall/contesthall/internal/input/markup"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// checkStyled warns of styles that will not work in a text.
func checkStyled(n *yamlread.Node, words string) {
	for _, problem := range markup.Problems(words) {
		n.Warnf("%s", problem)
	}
}

// styled adds the checks of a text that takes styles and no placeholders, and has room for so many lines.
func styled(v value, field *string, lines int) value {
	return v.then(func(n *yamlread.Node) {
		if n.IsEmpty() {
			return
		}
		checkStyled(n, *field)
		if codes, _ := markup.ToCodes(*field); strings.Count(codes, "\n") >= lines {
			n.Warnf("with its <newline> tags this text has %d lines; use at most %d",
				strings.Count(codes, "\n")+1, lines)
		}
		checkTextPlaceholders(n, *field, nil)
		if strings.Contains(*field, "{") {
			for _, written := range placeholders().FindAllString(*field, -1) {
				n.Warnf("%s is shown as it is; this text takes no placeholders", yamlread.Quote(written))
			}
		}
	})
}
